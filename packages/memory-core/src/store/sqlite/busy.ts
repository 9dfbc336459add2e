import { YardmasterError } from "../../errors.js";
import { SECOND } from "../../input/time.js";

const PATIENCE_MS = 30 * SECOND;
export const SQLITE_BUSY = 5;
const SQLITE_PROTOCOL = 15;

/** The primary result code of an error that SQLite raised. */
export function sqliteCode(error: unknown): number | undefined {
  const code = (error as { errcode?: unknown } | undefined)?.errcode;
  return typeof code === "number" ? code & 0xff : undefined;
}

/** SQLite's own fixed wording for each result code that we act on. */
const CODES_BY_MESSAGE: Record<string, number> = {
  "database is locked": SQLITE_BUSY,
  "attempt to write a readonly database": 8,
  "disk I/O error": 10,
  "database disk image is malformed": 11,
  "database or disk is full": 13,
  "unable to open database file": 14,
  "locking protocol": SQLITE_PROTOCOL,
  "file is not a database": 26,
};

/** The driver drops the result code of a failure that comes while rows are being read, and keeps only this. */
export function withResultCode(error: Error): Error {
  return Object.assign(error, { errcode: sqliteCode(error) ?? CODES_BY_MESSAGE[error.message] });
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Repeats `attempt` while another process holds the lock that it needs. The pauses stay short and
 * random: SQLite's own grow longer with each try, so whoever has waited longest is least likely to win.
 */
export async function retryWhileBusy<Result>(
  what: string,
  attempt: () => Promise<Result>,
  patienceMs: number = PATIENCE_MS,
): Promise<Result> {
  const started = process.hrtime.bigint();
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const code = sqliteCode(error);
      if (code !== SQLITE_BUSY && code !== SQLITE_PROTOCOL) throw error;
      if (Number(process.hrtime.bigint() - started) / 1e6 > patienceMs) {
        throw new YardmasterError(
          "STORE_BUSY",
          `Another process has held ${what} for ${patienceMs / SECOND} s, so nothing was changed.`,
          "Try again. If it lasts, look for a Yardmaster command that is suspended or stuck.",
          { cause: error },
        );
      }
      await pause(1 + Math.random() * 5);
    }
  }
}
