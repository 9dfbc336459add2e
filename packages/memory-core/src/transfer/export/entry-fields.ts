import * as z from "zod";
import { DOCUMENT_KINDS } from "../../documents/records.js";
import type { Fields } from "../../store/journal.js";
import { parseWith } from "./json-lines.js";
import { KINDS, type LineKind, RECORD_KINDS } from "./kinds.js";

const offset = z.int().min(0);
const textOrSplice = z.union([
  z.string(),
  z.object({ at: offset, insert: z.string() }),
  z.object({ at: offset, remove: offset }),
]);

function changesTo({ record, schema }: LineKind): z.ZodType {
  const growing = Object.fromEntries((record.growing ?? []).map((field) => [field, textOrSplice]));
  const side = z
    .object({ ...schema.shape, ...growing })
    .partial()
    .nullable();
  return z.object({ before: side, after: side });
}

const CHANGES = new Map(
  RECORD_KINDS.flatMap((is) => {
    const changes = changesTo(KINDS[is]);
    const names: readonly string[] = is === "document" ? DOCUMENT_KINDS : [KINDS[is].record.name];
    return names.map((name) => [name, changes] as const);
  }),
);

/** History and rollback take a journal entry's fields for the record's own, so they must fit that record. */
export function checkEntryFields(entry: Fields): void {
  const changes = CHANGES.get(entry.kind as string);
  if (changes !== undefined) parseWith(changes, entry);
}
