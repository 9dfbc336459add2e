import { statSync } from "node:fs";
import { hasEntry } from "../../project/memory-folder.js";
import type { Engine } from "../engine.js";
import { retryWhileBusy } from "./busy.js";
import { Connection } from "./connection.js";
import { SqliteEngine, type SqliteOptions } from "./engine.js";
import { damagedStore, explainSqliteError } from "./errors.js";
import { settleJournalMode } from "./journal-mode.js";
import { migrate } from "./migrate.js";

const SMALLEST_DATABASE_BYTES = 512;

/** Opens the store, first making it or bringing it to the newest format if need be. */
export async function openSqlite(options: SqliteOptions): Promise<Engine> {
  let connection: Connection | undefined;
  try {
    const inode = await ensureStore(options);
    const opened = new Connection(options.file);
    connection = opened;
    await retryWhileBusy(`the store ${options.file}`, async () => {
      // On macOS only a full sync reaches the disk.
      opened.exec("pragma synchronous = full; pragma fullfsync = on; pragma temp_store = memory");
      await migrate(opened, options.file, options.migrations);
      settleJournalMode(opened, options.file, options.journalMode);
    });
    return new SqliteEngine(opened, inode, options);
  } catch (error) {
    connection?.close();
    throw explainSqliteError(error, options.file);
  }
}

/** Returns the number of its inode. */
async function ensureStore({ file, migrations }: SqliteOptions): Promise<number> {
  if (!hasEntry(file)) await (await import("./create.js")).createStore(file, migrations);
  // Checked before SQLite sees it, which would start it afresh and delete its log.
  const found = statSync(file, { throwIfNoEntry: false });
  if (found === undefined) throw damagedStore(file, "it is a link to a file that is not there");
  if (found.size < SMALLEST_DATABASE_BYTES) throw damagedStore(file, "it is empty or cut short");
  return found.ino;
}
