import { dirname } from "node:path";
import { diskFull, YardmasterError } from "../../errors.js";
import { unwritableFolder } from "../../project/memory-folder.js";
import { sqliteCode } from "./busy.js";

const SQLITE = { PERM: 3, READONLY: 8, IOERR: 10, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 };

export function damagedStore(file: string, symptom: string, cause?: unknown): YardmasterError {
  return new YardmasterError(
    "STORE_DAMAGED",
    `The store ${file} is damaged: ${symptom}. It was left as it is.`,
    "`yd doctor` rebuilds it from its automatic backup, and keeps the damaged file.",
    { cause },
  );
}

/** Turns what SQLite reports about `file` into an error that a user can act on. */
export function explainSqliteError(error: unknown, file: string): unknown {
  switch (sqliteCode(error)) {
    case SQLITE.PERM:
    case SQLITE.READONLY:
    case SQLITE.CANTOPEN:
      return unwritableFolder(dirname(file), error);
    case SQLITE.CORRUPT:
    case SQLITE.NOTADB:
      return damagedStore(file, (error as Error).message, error);
    case SQLITE.FULL:
      return diskFull(`The store ${file} cannot be written: the disk is full.`, error);
    case SQLITE.IOERR:
      return new YardmasterError(
        "FAILED",
        `The store ${file} could not be read or written: ${(error as Error).message}.`,
        "Check that the disk has free space, then try again.",
        { cause: error },
      );
    default:
      return error;
  }
}

export function isDamage(error: unknown): boolean {
  return sqliteCode(error) === SQLITE.CORRUPT || sqliteCode(error) === SQLITE.NOTADB;
}
