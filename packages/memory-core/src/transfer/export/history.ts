import type { Reader } from "../../store/engine.js";
import { entryOf, type JournalEntry } from "../../store/journal.js";

/** A journal's entries, record by record, oldest first. */
export class History {
  readonly #entries = new Map<string, JournalEntry[]>();

  constructor(entries: Iterable<JournalEntry>) {
    for (const entry of entries) {
      const key = `${entry.kind} ${entry.record}`;
      if (this.#entries.get(key)?.push(entry) === undefined) this.#entries.set(key, [entry]);
    }
  }

  static async read(reader: Reader, records: readonly string[]): Promise<History> {
    const entries = reader.db
      .selectFrom("journal")
      .selectAll()
      .where("record", "in", reader.valueSet(records));
    return new History((await entries.orderBy("seq").execute()).map(entryOf));
  }

  of(kind: string, record: string): readonly JournalEntry[] {
    return this.#entries.get(`${kind} ${record}`) ?? [];
  }

  /** When any of these fields last changed, or without them the record; 0 if never. A removal changes them all. */
  changedAt(kind: string, record: string, fields?: readonly string[]): number {
    const touches = ({ after }: JournalEntry): boolean =>
      after === null || fields === undefined || fields.some((field) => field in after);
    return this.of(kind, record).findLast(touches)?.at ?? 0;
  }
}
