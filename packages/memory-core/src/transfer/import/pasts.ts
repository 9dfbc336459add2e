import { entryOf, type Fields } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import { IMPORT } from "./tally.js";

/** What the journal says of a record that this memory has, or once had. */
export interface Past {
  /** The record as it began, with what imports have changed since. */
  imported: Fields;
  /** When that was last written. */
  importedAt: number;
  /** Whether anything but an import has written it. */
  touched: boolean;
  removed: boolean;
}

/** Bounds how many entries are held as text at one time. */
const IDS_AT_ONCE = 5000;

export async function pastsOf(
  tx: Transaction,
  kind: string,
  ids: readonly string[],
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
    for (const { record, action, at, after } of rows.map(entryOf)) {
      const past = pasts.get(record) ?? {
        imported: after ?? {},
        importedAt: at,
        touched: false,
        removed: false,
      };
      pasts.set(record, past);
      past.removed = after === null;
      if (action !== IMPORT) past.touched = true;
      else {
        Object.assign(past.imported, after);
        if (after?.updatedAt !== undefined) past.importedAt = at;
      }
    }
  }
  return pasts;
}
