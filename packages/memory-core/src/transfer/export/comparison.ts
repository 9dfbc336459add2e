import type { Fields } from "../../store/journal.js";
import { recordId, sameValue } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import { History } from "./history.js";
import { KINDS, type KindName, RECORD_KINDS, recordKindFor } from "./kinds.js";
import type { Export } from "./read-export.js";
import { keyOf, pagesOf, pick } from "./rows.js";

/** How a store stands to an export. Of the records that both hold alike, nothing more is loaded. */
export interface Comparison {
  /** The store's version of each of the export's records, by kind and key. Where they agree, it is the export's own row. */
  stored: Record<KindName, Map<string, Fields>>;
  ours: History;
  theirs: History;
}

export async function compareWith(tx: Transaction, source: Export): Promise<Comparison> {
  const stored = Object.fromEntries(Object.keys(KINDS).map((is) => [is, new Map()])) as Comparison["stored"];
  if (tx.head === 0) return { stored, ours: new History([]), theirs: new History([]) };
  const differing = new Set<string>();
  const absent: string[] = [];
  for (const is of RECORD_KINDS) {
    const { record } = KINDS[is];
    for await (const page of pagesOf(tx, record)) {
      for (const ours of page) {
        const key = keyOf(record, ours);
        const theirs = source.lines[is].get(key)?.row;
        if (theirs === undefined) continue;
        const agree = sameValue(pick(ours, Object.keys(theirs)), theirs);
        stored[is].set(key, agree ? theirs : ours);
        if (!agree) differing.add(recordId(recordKindFor(is, theirs), theirs));
      }
    }
    for (const [key, { row }] of source.lines[is])
      if (!stored[is].has(key)) absent.push(recordId(recordKindFor(is, row), row));
  }
  return {
    stored,
    ours: await History.read(tx, [...differing, ...absent]),
    theirs: new History(source.journal.about(differing)),
  };
}
