import { retryWhileBusy } from "./sqlite/busy.js";
import { Connection } from "./sqlite/connection.js";
import { explainSqliteError } from "./sqlite/errors.js";

export interface LockOptions {
  file: string;
  /** What the lock guards, for the message after waiting too long. */
  what: string;
  patienceMs?: number | undefined;
}

/**
 * Runs `work` while no other process holds the same lock. It is the operating system's lock on an empty
 * SQLite file: it ends with its process, so it is never stale, and a paused holder is never displaced.
 */
export async function withFileLock<Result>(
  options: LockOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = await acquire(options);
  try {
    return await work();
  } finally {
    lock.close();
  }
}

async function acquire({ file, what, patienceMs }: LockOptions): Promise<Connection> {
  let connection: Connection | undefined;
  try {
    const opened = new Connection(file);
    connection = opened;
    await retryWhileBusy(
      what,
      async () => opened.exec("pragma journal_mode = memory; begin immediate"),
      patienceMs,
    );
    return opened;
  } catch (error) {
    connection?.close();
    throw explainSqliteError(error, file);
  }
}
