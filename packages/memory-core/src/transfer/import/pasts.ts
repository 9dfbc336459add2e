import { entryOf, type Fields } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import { IMPORT } from "./tally.js";

/** What the journal says of a record that this memory has, or once had. */
export interface Past {
  /** The fields asked for, as they began and with what imports have changed since. */
  imported: Fields;
  /** When that was last written. */
  importedAt: number;
  /** The transaction that made it. */
  arrivedIn: number;
  /** Whether anything but an import has written it. */
  touched: boolean;
  removed: boolean;
}

/** Bounds how many entries are held as text at one time. */
const IDS_AT_ONCE = 1000;

export async function pastsOf(
  tx: Transaction,
  kind: string,
  ids: readonly string[],
  fields: readonly string[] = [],
): Promise<Map<string, Past>> {
  const pasts = new Map<string, Past>();
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    const rows = await tx.db
      .selectFrom("journal")
      .selectAll()
      .where("record", "in", tx.valueSet(ids.slice(start, start + IDS_AT_ONCE)))
      .where("kind", "=", kind)
      .orderBy("seq")
      .execute();
    for (const { record, action, at, operation, after } of rows.map(entryOf)) {
      const earlier = pasts.get(record);
      const past = earlier ?? {
        imported: {} as Fields,
        importedAt: at,
        arrivedIn: operation,
        touched: false,
        removed: false,
      };
      pasts.set(record, past);
      past.removed = after === null;
      past.touched ||= action !== IMPORT;
      if (after === null || (earlier && action !== IMPORT)) continue;
      for (const field of fields) if (field in after) past.imported[field] = after[field];
      if ("updatedAt" in after) past.importedAt = at;
    }
  }
  return pasts;
}
