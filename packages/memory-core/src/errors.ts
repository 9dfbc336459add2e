/** Every error code, with the exit status that commands give it. */
const EXIT_STATUS = {
  FAILED: 1,
  CANNOT_CHECK: 1,
  DISK_FULL: 1,
  FOLDER_UNWRITABLE: 1,
  GIT_FAILED: 1,
  OUTCOME_UNKNOWN: 1,
  STORE_BUSY: 1,
  STORE_DAMAGED: 1,
  STORE_TOO_NEW: 1,
  STORE_UNREACHABLE: 1,

  BAD_INPUT: 2,
  BAD_FILE: 2,
  CYCLE: 2,
  LIMIT_EXCEEDED: 2,
  SECRET_IN_NAME: 2,

  ALREADY_EXISTS: 3,
  CLAIM_LOST: 3,
  FILES_RESERVED: 3,
  OWN_WORK: 3,
  TASK_BLOCKED: 3,
  TASK_CLAIMED: 3,
  VERSION_CHANGED: 3,
  WORKSPACE_BUSY: 3,
  WRONG_STATUS: 3,

  NOT_FOUND: 4,

  NOTHING_TO_CLAIM: 5,
} as const;

export type ErrorCode = keyof typeof EXIT_STATUS;

/** A refusal or failure: `message` names the cause and `hint` a harmless next step. */
export class YardmasterError extends Error {
  override readonly name = "YardmasterError";
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }

  get exitStatus(): number {
    return EXIT_STATUS[this.code];
  }

  toJSON(): { code: ErrorCode; message: string; hint: string } {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A full disk, a spent quota, and a limit on the size of files. */
const OUT_OF_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

export function diskFull(message: string, cause?: unknown): YardmasterError {
  const hint = "Free some space on that disk, then run the command again.";
  return new YardmasterError("DISK_FULL", message, hint, { cause });
}

/** A write that the system refused. `hint` is for every cause but a full disk. */
export function writeFailure(what: string, cause: unknown, hint: string): YardmasterError {
  const message = `${what}: ${(cause as Error).message}.`;
  if (OUT_OF_ROOM.includes(systemCode(cause) ?? "")) return diskFull(message, cause);
  return new YardmasterError("FOLDER_UNWRITABLE", message, hint, { cause });
}

export function isWriteFailure(error: unknown): error is YardmasterError {
  return error instanceof YardmasterError && ["DISK_FULL", "FOLDER_UNWRITABLE"].includes(error.code);
}

/** Whatever was thrown, as an error with a code. */
export function asYardmasterError(error: unknown): YardmasterError {
  if (error instanceof YardmasterError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (OUT_OF_ROOM.includes(systemCode(error) ?? "")) return diskFull(`A write failed: ${message}.`, error);
  return new YardmasterError("FAILED", message, "Run it again with YD_DEBUG=1 to see where it failed.", {
    cause: error,
  });
}
