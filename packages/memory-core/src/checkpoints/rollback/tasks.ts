import { entriesAfter } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import { GraphEdit } from "../../tasks/graph/graph-edit.js";
import { isHolder } from "../../tasks/holder.js";
import { findTasks } from "../../tasks/lookup.js";
import { hasLiveClaim } from "../../tasks/readiness.js";
import { DEPENDENCY, NOTE, TASK } from "../../tasks/records.js";
import type { MemoryRollback } from "../types.js";
import { historiesOf, overtakenReason, type Rewind } from "./rewind.js";
import { type Tangle, untangle } from "./task-conflicts.js";
import { describeReversal, reversalOf, type TaskReversal, taskOfEntry } from "./task-reversal.js";

export async function rollBackTasks(tx: Transaction, rewind: Rewind): Promise<MemoryRollback> {
  const entries = await entriesAfter(tx, rewind.position, [TASK.name, DEPENDENCY.name, NOTE.name]);
  const histories = historiesOf(entries, rewind, taskOfEntry);
  const tasks = await findTasks(
    tx,
    [...histories].flatMap(([id, { reversible }]) => (reversible.length > 0 ? id : [])),
  );

  const kept = new Map<string, string>();
  const tangle: Tangle = {
    reversals: new Map(),
    standing: new Set(),
    keep(id, reason) {
      kept.set(id, reason);
      tangle.reversals.delete(id);
      // Adding it anew puts it back in line for whoever is iterating.
      tangle.standing.delete(id);
      tangle.standing.add(id);
    },
  };
  for (const [id, history] of histories) {
    if (history.standing.length > 0) tangle.standing.add(id);
    if (history.overtaken) kept.set(id, overtakenReason(history));
    const reversal = reversalOf(id, tasks.get(id), history.reversible);
    if (describeReversal(reversal) === "") continue;
    const { present } = reversal;
    if (present && hasLiveClaim(present, tx.now) && !isHolder(present, tx.caller))
      tangle.keep(id, `${present.holder} holds it`);
    else tangle.reversals.set(id, reversal);
  }
  // With nothing standing, the graph returns to a state that it has been in, which needs no checking.
  if (tangle.standing.size > 0 && tangle.reversals.size > 0) await untangle(tx, tangle);

  const reversals = [...tangle.reversals.values()];
  await reverse(new GraphEdit(tx, rewind.action), rewind.action, reversals);
  return {
    reversed: reversals.map((reversal) => ({
      kind: TASK.name,
      id: reversal.id,
      change: describeReversal(reversal),
    })),
    kept: [...kept].map(([id, reason]) => ({ kind: TASK.name, id, reason })),
  };
}

async function reverse(edit: GraphEdit, action: string, reversals: readonly TaskReversal[]): Promise<void> {
  await edit.add(
    reversals.flatMap(({ present, target }) => (present === undefined && target !== undefined ? target : [])),
  );
  for (const { present, target, dependencies, notes } of reversals) {
    if (present !== undefined && target === undefined) {
      await edit.remove(present);
      continue;
    }
    if (present !== undefined && target !== undefined) await edit.update(present, target);
    await edit.unlink(dependencies.remove);
    for (const note of notes.remove) await edit.tx.remove(NOTE, action, note);
    await edit.tx.insertAll(NOTE, action, notes.add);
  }
  await edit.link(reversals.flatMap(({ dependencies }) => dependencies.add));
  await edit.finish();
}
