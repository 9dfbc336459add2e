import type { Reader } from "../../store/engine.js";
import { entriesAfter } from "../../store/journal.js";
import { type RecordKind, sameValue } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import type { MemoryRollback } from "../types.js";
import { historiesOf, overtakenReason, type Rewind, type RollbackPlan, stateBefore } from "./rewind.js";

/** Plans the rollback of a kind of record that stands alone, with no rule tying one to another. */
export async function planRecordRollback<Row extends object>(
  reader: Reader,
  rewind: Rewind,
  kind: RecordKind<Row>,
  find: (reader: Reader, id: string) => Promise<Row | undefined>,
): Promise<RollbackPlan> {
  const outcome: MemoryRollback = { reversed: [], kept: [] };
  const steps: ((tx: Transaction) => Promise<unknown>)[] = [];
  const entries = await entriesAfter(reader, rewind.position, [kind.name]);

  for (const [id, history] of historiesOf(entries, rewind, ({ record }) => record)) {
    if (history.overtaken) outcome.kept.push({ kind: kind.name, id, reason: overtakenReason(history) });
    if (history.reversible.length === 0) continue;
    const present = await find(reader, id);
    const target = stateBefore(present, history.reversible);
    if (sameValue(present, target)) continue;
    outcome.reversed.push({
      kind: kind.name,
      id,
      change: !target ? "removed" : present ? "put back" : "brought back",
    });
    if (target === undefined) steps.push((tx) => tx.remove(kind, rewind.action, present as Row));
    else
      steps.push((tx) =>
        present ? tx.update(kind, rewind.action, present, target) : tx.insert(kind, rewind.action, target),
      );
  }
  return {
    outcome,
    async apply(tx) {
      for (const step of steps) await step(tx);
    },
  };
}
