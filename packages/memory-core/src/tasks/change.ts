import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Written } from "../written.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { checkHolder, renewLease, tokenFor } from "./holder.js";
import { requireTask } from "./lookup.js";
import type { TaskRow } from "./records.js";
import type { ChangedTask, ClaimProof } from "./types.js";
import { viewTask } from "./view.js";

export type Outcome = Promise<Written<ChangedTask>>;

export interface TaskChange {
  tx: Transaction;
  task: TaskRow;
  edit: GraphEdit;
  token: string | undefined;
}

interface ChangeRequest {
  id: string;
  /** The verb, for the journal. */
  action: string;
  proof: ClaimProof;
  /** Skips the holder check. */
  force?: boolean;
}

/** What every verb that changes one task does: check the caller, make the change, renew a surviving claim. */
export function changeTask(
  session: Session,
  { id, action, proof, force = false }: ChangeRequest,
  change: (context: TaskChange) => Promise<unknown>,
): Outcome {
  const token = tokenFor(id, proof, session.setting.env);
  return session.write(async (tx) => {
    const task = await requireTask(tx, id);
    if (!force) checkHolder(tx, task, token);
    const edit = new GraphEdit(tx, action);
    await change({ tx, task, edit, token });
    const unblocked = (await edit.finish()).filter((other) => other !== id);
    const changed = await renewLease(tx, await requireTask(tx, id));
    return { ...(await viewTask(tx, changed)), unblocked };
  });
}
