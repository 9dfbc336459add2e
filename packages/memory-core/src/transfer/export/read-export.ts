import { closeSync, openSync, readSync, statSync } from "node:fs";
import { systemCode, YardmasterError } from "../../errors.js";
import type { Fields, JournalEntry } from "../../store/journal.js";
import { screen } from "../../store/transaction.js";
import { checkEntryFields } from "./entry-fields.js";
import { type BadLine, parseWith, readJsonLines, unfit } from "./json-lines.js";
import { END, HEADER, KINDS, type KindName } from "./kinds.js";
import { PackedJournal } from "./packed-journal.js";
import { keyOf } from "./rows.js";

const HEADER_BYTES = 1024;

export interface Line<Row = Fields> {
  line: number;
  row: Row;
}

export interface Export {
  /** By kind, then by key. The entries are in `journal` instead. */
  lines: Record<KindName, Map<string, Line>>;
  journal: PackedJournal;
  unreadable: BadLine[];
  /** How many secrets were replaced in its texts. */
  redacted: number;
}

/** Whether it is a file that starts with an export's header. */
export function isExport(path: string): boolean {
  try {
    if (!statSync(path).isFile()) return false;
    const start = Buffer.alloc(HEADER_BYTES);
    const descriptor = openSync(path, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
    return /^\s*\{[^\n]*"yardmaster":\s*"export"/.test(start.toString());
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return false;
  }
}

export function refuseNewerVersion(file: string, version: unknown, known: number): void {
  if (version === known) return;
  throw new YardmasterError(
    "BAD_FILE",
    `${file} is in format ${JSON.stringify(version)}, and this release reads format ${known}.`,
    "Upgrade Yardmaster.",
  );
}

/** Replaces the secrets in these fields of a row, and returns how many there were. */
export function redactFields(row: Fields, fields: readonly string[] = []): number {
  let count = 0;
  for (const field of fields) {
    if (!(field in row)) continue;
    const { value, secrets } = screen(field, row[field]);
    row[field] = value;
    count += secrets;
  }
  return count;
}

export async function readExport(file: string): Promise<Export> {
  const lines = Object.fromEntries(Object.keys(KINDS).map((is) => [is, new Map()])) as Export["lines"];
  const journal = new PackedJournal();
  let version: unknown;
  let redacted = 0;
  let last = { line: 1, isEnd: false };
  const unreadable = await readJsonLines(file, ({ is, ...fields }, line) => {
    last = { line, isEnd: is === END.is };
    if (fields.yardmaster === HEADER.yardmaster) version ??= fields.version;
    if (fields.yardmaster === HEADER.yardmaster || last.isEnd) return;
    if (typeof is !== "string" || !Object.hasOwn(KINDS, is)) throw unfit('Its "is" names no kind of record.');
    const { record, schema } = KINDS[is as KindName];
    const row = parseWith(schema, fields);
    if (is === "entry") checkEntryFields(row);
    redacted += redactFields(row, record.texts);
    const key = keyOf(record, row);
    const earlier = is === "entry" ? journal.find(row.seq as number) : lines[is as KindName].get(key);
    if (earlier !== undefined) {
      if (JSON.stringify(earlier.row) !== JSON.stringify(row))
        throw unfit(`Line ${earlier.line} gives the same ${is} differently.`);
    } else if (is === "entry") journal.add({ line, row: row as unknown as JournalEntry });
    else lines[is as KindName].set(key, { line, row });
  });
  refuseNewerVersion(file, version, HEADER.version);
  if (!last.isEnd) unreadable.push({ line: last.line, reason: "The export is cut short after this line." });
  return { lines, journal, unreadable, redacted };
}
