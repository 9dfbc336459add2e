import { closeSync, fstatSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";

/** One transaction, as the statements that repeat it. */
export interface LogEntry {
  /** Null where they were too many to log. */
  statements: [sql: string, parameters: readonly unknown[]][] | null;
  format: number;
  /** The journal's head before it, and after. */
  from: number;
  to: number;
}

/** Only these are logged, and only these are repeated: a log that came from elsewhere can reach no other file. */
export function changesRows(sql: string): boolean {
  return /^(insert|update|delete) /.test(sql);
}

/** Gathers a transaction's statements as it runs. */
export class Recording {
  statements: LogEntry["statements"] = [];
  #size = 0;

  /** @param fits whether a transaction with this much text is to be logged */
  constructor(private readonly fits: (size: number) => boolean) {}

  add(sql: string, parameters: readonly unknown[]): void {
    if (this.statements === null || !changesRows(sql)) return;
    this.#size += sql.length;
    for (const value of parameters) this.#size += typeof value === "string" ? value.length : 8;
    if (this.fits(this.#size)) this.statements.push([sql, parameters]);
    else this.statements = null;
  }
}

/**
 * Adds an entry to a log, if it follows on from the last one there and `hasRoom` agrees. It is not synced: the store
 * is, and a log that lost its end in a power cut is not followed on from.
 */
export function continueLog(file: string, entry: LogEntry, hasRoom: (bytes: number) => boolean): boolean {
  const log = openSync(file, "a+", 0o600);
  try {
    const { size } = fstatSync(log);
    if (!endsWith(log, size, endingOf(entry.format, entry.from)) || !hasRoom(size)) return false;
    writeFileSync(log, lineOf(entry));
    return true;
  } finally {
    closeSync(log);
  }
}

/** Whether a log's last entry is whole, and leaves the journal at `head`. */
export function endsAt(file: string, format: number, head: number): boolean {
  const log = openSync(file, "r");
  try {
    return endsWith(log, fstatSync(log).size, endingOf(format, head));
  } finally {
    closeSync(log);
  }
}

export function startLog(file: string, entry: LogEntry): void {
  writeFileSync(file, lineOf(entry), { mode: 0o600 });
}

/** A damaged entry is passed over. The gap shows in the next one's `from`, or in `endsAt`. */
export function* entriesIn(file: string): Generator<LogEntry> {
  const bytes = readFileSync(file);
  for (
    let start = 0, end = bytes.indexOf("\n");
    end !== -1;
    start = end + 1, end = bytes.indexOf("\n", start)
  ) {
    try {
      yield JSON.parse(bytes.toString("utf8", start, end));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
}

function endsWith(log: number, size: number, ending: string): boolean {
  const found = Buffer.allocUnsafe(ending.length).fill(0);
  readSync(log, found, 0, found.length, Math.max(size - found.length, 0));
  return found.toString("latin1") === ending;
}

function lineOf({ statements, from, format, to }: LogEntry): string {
  return `{"statements":${JSON.stringify(statements)},"from":${from}${endingOf(format, to)}`;
}

function endingOf(format: number, head: number): string {
  return `,"format":${format},"to":${head}}\n`;
}
