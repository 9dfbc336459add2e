import { systemCode } from "../errors.js";
import { sqliteCode } from "../store/sqlite/busy.js";
import type { Connection } from "../store/sqlite/connection.js";

const SQLITE_CORRUPT = 11;

/** The driver gives no result code for a failure while rows are read, so this asks the file whether it is damaged. */
export function noticingDamage<Result>(
  work: (index: Connection) => Promise<Result>,
): (index: Connection) => Promise<Result> {
  return (index) =>
    work(index).catch((error: Error) => {
      const isUnexplained = systemCode(error) === "ERR_SQLITE_ERROR" && sqliteCode(error) === undefined;
      throw isUnexplained && !isSound(index) ? Object.assign(error, { errcode: SQLITE_CORRUPT }) : error;
    });
}

function isSound(index: Connection): boolean {
  try {
    return index.value("pragma quick_check(1)") === "ok";
  } catch {
    return false;
  }
}
