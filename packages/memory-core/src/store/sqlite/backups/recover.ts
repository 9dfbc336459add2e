import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { YardmasterError } from "../../../errors.js";
import { hasEntry, localFolder, writingIn } from "../../../project/memory-folder.js";
import { withFileLock } from "../../file-lock.js";
import { Connection } from "../connection.js";
import { copyStore } from "../copy.js";
import { explainSqliteError, isDamage } from "../errors.js";
import { onceLetGo } from "../let-go.js";
import { type Replayed, replayLogs } from "./replay.js";
import { Shelf } from "./shelf.js";

export interface Recovery extends Replayed {
  /** The folder that now holds the damaged files. Undefined if the store was missing. */
  keptIn: string | undefined;
}

interface Steps {
  /** Asked once no other recovery is under way. If not, nothing is done. */
  isStillDamaged(): Promise<boolean>;
  /** Readies what follows the store, before any process can open it. Says whether that may have seen later changes. */
  rewindFollowers(replayed: Replayed): Promise<boolean>;
}

/** Rebuilds a damaged or missing store from its newest sound copy and the logs since. If it is killed, it can be run again. */
export function recoverStore(
  file: string,
  { isStillDamaged, rewindFollowers }: Steps,
): Promise<Recovery | undefined> {
  const local = localFolder(dirname(file));
  return withFileLock({ file: join(local, "recover.lock"), what: `the recovery of ${file}` }, async () => {
    if (!(await isStillDamaged())) return undefined;
    const shelf = new Shelf(file);
    const drafts = join(local, "recovering");
    rmSync(drafts, { recursive: true, force: true });
    try {
      const { generation, draft } = newestSoundCopy(file, shelf, drafts);
      // This comes before the logs are read: a writer checks for it after logging, so none goes unnoticed.
      const keptIn = await setAside(file, local);
      const logs = shelf
        .with("log")
        .filter((later) => later > generation)
        .map((later) => shelf.logBefore(later));
      const replayed = replayLogs(draft, logs, shelf.latestLog);
      const wereAhead = await rewindFollowers(replayed);
      copyStore(draft, file);
      return { keptIn, ...replayed, isWhole: replayed.isWhole && !wereAhead };
    } catch (error) {
      throw explainSqliteError(error, file);
    } finally {
      await onceLetGo(drafts, () => rmSync(drafts, { recursive: true, force: true }));
    }
  });
}

function newestSoundCopy(file: string, shelf: Shelf, drafts: string): { generation: number; draft: string } {
  for (const generation of shelf.with("db").reverse()) {
    const draft = join(drafts, `${generation}.db`);
    writingIn(dirname(file), () => {
      mkdirSync(drafts, { recursive: true });
      copyFileSync(shelf.copyOf(generation), draft);
    });
    if (isSound(draft)) return { generation, draft };
  }
  throw new YardmasterError(
    "STORE_DAMAGED",
    `The store ${file} is damaged, and it has no sound backup. It was left as it is.`,
    `Put a copy of your own in its place. Or move ${file}* away, and start afresh or import an export.`,
  );
}

function isSound(file: string): boolean {
  const connection = new Connection(file);
  try {
    return (
      connection.value<number>("pragma user_version") > 0 &&
      connection.value("pragma integrity_check(1)") === "ok"
    );
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    connection.close();
  }
}

async function setAside(file: string, local: string): Promise<string | undefined> {
  const parts = ["", "-wal", "-shm", "-journal"].map((suffix) => file + suffix).filter(hasEntry);
  if (parts.length === 0) return undefined;
  const folder = writingIn(local, () => mkdtempSync(join(local, "damaged-")));
  for (const part of parts) await onceLetGo(part, () => renameSync(part, join(folder, basename(part))));
  return folder;
}
