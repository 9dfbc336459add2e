import type { Reader } from "./engine.js";

export type Fields = Record<string, unknown>;

/** One change to one record. */
export interface JournalEntry {
  seq: number;
  /** The `seq` of the first entry of the same transaction. */
  operation: number;
  at: number;
  agent: string;
  /** The id of the workspace that the change was made from. */
  workspace: string | null;
  kind: string;
  record: string;
  /** The verb that made the change, such as `claim`. */
  action: string;
  /** The changed fields as they were; null if the record is new. */
  before: Fields | null;
  /** The changed fields as they became; null if the record was removed. */
  after: Fields | null;
}

export type JournalRow = Omit<JournalEntry, "before" | "after"> & {
  before: string | null;
  after: string | null;
};

export function entryOf(row: JournalRow): JournalEntry {
  return { ...row, before: JSON.parse(row.before ?? "null"), after: JSON.parse(row.after ?? "null") };
}

/** Entries of these kinds that came after `position`, oldest first. */
export async function entriesAfter(
  reader: Reader,
  position: number,
  kinds: readonly string[],
): Promise<JournalEntry[]> {
  const rows = await reader.db
    .selectFrom("journal")
    .selectAll()
    .where("seq", ">", position)
    .where("kind", "in", reader.valueSet(kinds))
    .orderBy("seq")
    .execute();
  return rows.map(entryOf);
}

/** Every entry about one record, oldest first. */
export async function historyOf({ db }: Reader, kind: string, record: string): Promise<JournalEntry[]> {
  const rows = await db
    .selectFrom("journal")
    .selectAll()
    .where("record", "=", record)
    .where("kind", "=", kind)
    .orderBy("seq")
    .execute();
  return rows.map(entryOf);
}

export async function journalHead({ db }: Reader): Promise<number> {
  const newest = await db
    .selectFrom("journal")
    .select("seq")
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  return newest?.seq ?? 0;
}
