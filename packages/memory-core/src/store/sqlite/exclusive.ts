import { YardmasterError } from "../../errors.js";
import { SECOND } from "../../input/time.js";
import { retryWhileBusy } from "./busy.js";
import { Connection } from "./connection.js";
import { explainSqliteError } from "./errors.js";

const PATIENCE_MS = 2 * SECOND;

/** Runs `work` while the store is one whole file that no other process has open, as moving or replacing it needs. */
export async function withStoreToItself<Result>(file: string, work: () => Result): Promise<Result> {
  const connection = new Connection(file);
  try {
    const lock = async (): Promise<void> =>
      connection.exec(
        "pragma locking_mode = exclusive; begin exclusive; commit; pragma wal_checkpoint(truncate)",
      );
    await retryWhileBusy(`the store ${file}`, lock, PATIENCE_MS).catch((error: unknown) => {
      if (!(error instanceof YardmasterError)) throw explainSqliteError(error, file);
      throw new YardmasterError(
        "WORKSPACE_BUSY",
        `Another process has ${file} open.`,
        "Stop the agents, runs and boards that use it, then try again.",
      );
    });
    return work();
  } finally {
    connection.close();
  }
}
