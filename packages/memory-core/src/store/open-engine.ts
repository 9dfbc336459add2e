import { existsSync } from "node:fs";
import { join } from "node:path";
import { badInput } from "../input/limits.js";
import { refuseClonedLinks } from "../project/cloned-links.js";
import { readConfig } from "../project/config.js";
import {
  hasEntry,
  localFolder,
  prepareMemoryFolder,
  serverNote,
  storeFile,
} from "../project/memory-folder.js";
import { registerProject } from "../project/registry.js";
import type { Session, Setting } from "../session.js";
import type { Engine } from "./engine.js";
import { MIGRATIONS } from "./migrations.js";
import { hasBackup } from "./sqlite/backups/shelf.js";
import { damagedStore } from "./sqlite/errors.js";
import { openSqlite } from "./sqlite/open.js";

interface FirstUse {
  /** Called before a store is made, and may refuse that. */
  beforeCreating(): Promise<void>;
  /** The caller's session on another memory folder. */
  sessionIn(folder: string): Session;
}

/** The one place that chooses between the engines. */
export async function openEngine(
  { location, workspace, clock }: Setting,
  firstUse: FirstUse,
): Promise<Engine> {
  const { folder, usualFolder = folder, identity, database } = location;
  const file = storeFile(folder);
  if (location.source === ".ai-memory") refuseClonedLinks(usualFolder);
  const isNew = database === undefined && !hasEntry(file);
  if (isNew) {
    refuseServerFolder(folder);
    // Looked for once more, as another process may have made both meanwhile.
    if (hasBackup(file) && !hasEntry(file))
      throw damagedStore(file, "it is missing, though its backups are there");
    await firstUse.beforeCreating();
  }
  if (identity !== undefined) registerProject({ folder: usualFolder, identity });
  if (database !== undefined) {
    const note = join(localFolder(folder), "first-use.done");
    if (!existsSync(note))
      await (await import("../transfer/first-use.js")).sendSessionWrap(folder, note, firstUse.sessionIn);
    const { PostgresEngine } = await import("./postgres/engine.js");
    return new PostgresEngine({
      ...database,
      migrations: MIGRATIONS,
      beforeCreating: firstUse.beforeCreating,
    });
  }
  if (isNew) {
    prepareMemoryFolder(folder, workspace.path);
    await (await import("../transfer/first-use.js")).takeInSessionWrap(folder, firstUse.sessionIn);
  }
  const { journalMode } = await readConfig(folder);
  return openSqlite({ file, clock, migrations: MIGRATIONS, journalMode });
}

/** A process that missed the variable must not start a second memory, which no other machine would see. */
function refuseServerFolder(folder: string): void {
  if (!existsSync(serverNote(folder))) return;
  throw badInput(
    `The memory folder ${folder} follows a PostgreSQL server, and YD_DATABASE_URL is not set.`,
    `Set it. To start a store on this machine, name another folder with YD_MEMORY, or delete ${serverNote(folder)}.`,
  );
}
