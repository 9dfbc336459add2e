import type { Session } from "../session.js";
import { changeTask, type Outcome, type TaskChange } from "./change.js";
import { isFinisher } from "./holder.js";
import { blockersOf, requireActive, taskBlocked, wrongStatus } from "./obstacles.js";
import { isUnblocked, UNFINISHED } from "./readiness.js";
import type { ClaimProof, TaskStatus } from "./types.js";

async function end(
  { tx, task, edit }: TaskChange,
  status: TaskStatus,
  result: string | undefined,
): Promise<void> {
  await edit.update(task, {
    status,
    result: result ?? (task.status === "failed" ? task.result : null),
    finishedBy: task.status === "claimed" ? task.holder : tx.caller.name,
    finishedAt: tx.now,
    // A failed task is unfinished, so what lies below it stays put off.
    deferredUntil: status === "failed" ? task.deferredUntil : null,
  });
}

/** Whether the call only repeats the one that ended the task, as a retry after a lost answer does. */
function isRepeat({ tx, task, token }: TaskChange, status: TaskStatus): boolean {
  return task.status === status && isFinisher(task, tx.caller, token);
}

export function completeTask(
  session: Session,
  id: string,
  options: ClaimProof & { result?: string },
): Outcome {
  return changeTask(session, { id, action: "done", proof: options }, async (change) => {
    const { tx, task } = change;
    if (isRepeat(change, "done")) return;
    requireActive(task, "finish");
    if (!isUnblocked(task)) throw taskBlocked(task, await blockersOf(tx, task));
    await end(change, "done", options.result);
  });
}

export function failTask(session: Session, id: string, options: ClaimProof & { reason?: string }): Outcome {
  return changeTask(session, { id, action: "fail", proof: options }, async (change) => {
    if (isRepeat(change, "failed")) return;
    requireActive(change.task, "fail");
    await end(change, "failed", options.reason);
  });
}

export function cancelTask(session: Session, id: string, options: ClaimProof & { reason?: string }): Outcome {
  return changeTask(session, { id, action: "cancel", proof: options }, async (change) => {
    if (change.task.status === "cancelled") return;
    if (!UNFINISHED.includes(change.task.status)) throw wrongStatus(change.task, "cancel");
    await end(change, "cancelled", options.reason);
  });
}
