import type { Fields } from "./journal.js";

/** How the journal holds text that was only added to: an insertion after, and its removal before. */
export type Splice = { at: number; insert: string } | { at: number; remove: number };

/** The change from one text to the other as a pair of splices, if it is one insertion. */
export function asInsertion(before: string, after: string): { before: Splice; after: Splice } | undefined {
  const length = after.length - before.length;
  if (length <= 0 || before === "") return undefined;
  let at = after.startsWith(before) ? before.length : 0;
  while (at < before.length && before[at] === after[at]) at++;
  const insert = after.slice(at, at + length);
  if (!after.endsWith(before.slice(at)) || !insert.isWellFormed()) return undefined;
  return { before: { at, remove: length }, after: { at, insert } };
}

function isSplice(value: unknown): value is Splice {
  return (
    typeof value === "object" && value !== null && "at" in value && ("insert" in value || "remove" in value)
  );
}

/** A record with one side of a journal entry applied to it. */
export function withFields<Row extends object>(row: Row | undefined, fields: Fields): Row {
  const next: Fields = { ...row };
  for (const [field, value] of Object.entries(fields)) {
    const text = next[field];
    if (typeof text !== "string" || !isSplice(value)) next[field] = value;
    else if ("insert" in value) next[field] = text.slice(0, value.at) + value.insert + text.slice(value.at);
    else next[field] = text.slice(0, value.at) + text.slice(value.at + value.remove);
  }
  return next as Row;
}
