import type { Reader } from "../../store/engine.js";
import { entriesAfter } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import { GraphEdit } from "../../tasks/graph/graph-edit.js";
import { findTasks } from "../../tasks/lookup.js";
import { DEPENDENCY, NOTE, TASK } from "../../tasks/records.js";
import { isHeldByOther } from "../actor.js";
import { historiesOf, overtakenReason, type Rewind, type RollbackPlan } from "./rewind.js";
import { Tangle, untangle } from "./task-conflicts.js";
import {
  changesOnlyNotes,
  describeReversal,
  reversalOf,
  type TaskReversal,
  taskOfEntry,
} from "./task-reversal.js";

export async function planTaskRollback(reader: Reader, rewind: Rewind): Promise<RollbackPlan> {
  const entries = await entriesAfter(reader, rewind.position, [TASK.name, DEPENDENCY.name, NOTE.name]);
  const histories = historiesOf(entries, rewind, taskOfEntry);
  const tasks = await findTasks(
    reader,
    [...histories].flatMap(([id, { reversible }]) => (reversible.length > 0 ? id : [])),
  );

  const tangle = new Tangle();
  for (const [id, history] of histories) {
    if (history.standing.length > 0) tangle.standing.add(id);
    if (history.overtaken) tangle.kept.set(id, overtakenReason(history));
    const present = tasks.get(id);
    const reversal = reversalOf(id, present, history.reversible);
    if (describeReversal(reversal) === "") continue;
    // Notes are open to all, so taking one back needs no claim either.
    if (present && isHeldByOther(present, rewind.actor, reader.now) && !changesOnlyNotes(reversal))
      tangle.keep(id, `${present.holder} holds it`);
    else tangle.reversals.set(id, reversal);
  }
  await untangle(reader, tangle);

  const reversals = [...tangle.reversals.values()];
  return {
    outcome: {
      reversed: reversals.map((reversal) => ({
        kind: TASK.name,
        id: reversal.id,
        change: describeReversal(reversal),
      })),
      kept: [...tangle.kept].map(([id, reason]) => ({ kind: TASK.name, id, reason })),
    },
    apply: (tx) => reverse(tx, rewind.action, reversals),
  };
}

async function reverse(tx: Transaction, action: string, reversals: readonly TaskReversal[]): Promise<void> {
  const edit = new GraphEdit(tx, action);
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
    for (const note of notes.remove) await tx.remove(NOTE, action, note);
    await tx.insertAll(NOTE, action, notes.add);
  }
  await edit.link(reversals.flatMap(({ dependencies }) => dependencies.add));
  await edit.finish();
}
