import type { Reader } from "../../store/engine.js";
import { entriesAfter, type Fields, type JournalEntry } from "../../store/journal.js";
import { KINDS } from "../export/kinds.js";
import { recordsLike } from "../export/rows.js";
import { idOf, SHARED_DOCUMENT_KINDS, type Subject, SYNCED_KINDS } from "./facts.js";

/** The stored rows of these records, and perhaps of a few others, by the id of their fact. */
export async function rowsOf(reader: Reader, subjects: readonly Subject[]): Promise<Map<string, Fields>> {
  const rows = new Map<string, Fields>();
  for (const is of SYNCED_KINDS) {
    const keys = subjects.filter((subject) => subject.is === is).map(({ row }) => row);
    if (keys.length === 0) continue;
    for (const row of await recordsLike(reader, KINDS[is].record, keys)) rows.set(idOf({ is, row }), row);
  }
  return rows;
}

/** A journal entry about a record of a kind that is carried, with the id of its fact. */
export interface Change extends JournalEntry {
  id: string;
}

export async function changesAfter(reader: Reader, position: number): Promise<Change[]> {
  const entries = await entriesAfter(reader, position, [...SYNCED_KINDS, ...SHARED_DOCUMENT_KINDS]);
  return entries.map((entry) => {
    const id = `${entry.kind} ${entry.record}`;
    return { ...entry, id: SHARED_DOCUMENT_KINDS.includes(entry.kind) ? `document ${id}` : id };
  });
}
