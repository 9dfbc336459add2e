import { readHead } from "../git/head.js";
import { requireAttempt } from "../runner/attempts.js";
import { ATTEMPT } from "../runner/records.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { changeTask, type Outcome, type TaskChange } from "./change.js";
import { isFinisher } from "./holder.js";
import { blockersOf, requireActive, taskBlocked, wrongStatus } from "./obstacles.js";
import { isUnblocked, UNFINISHED } from "./readiness.js";
import type { TaskRecord } from "./records.js";
import type { ClaimProof, DoneOptions, TaskStatus } from "./types.js";

type Ending = Partial<Pick<TaskRecord, "result" | "branch" | "commit">>;

/** The changes that end a task with this status. */
export function endingOf(
  tx: Transaction,
  task: TaskRecord,
  status: TaskStatus,
  { result, ...position }: Ending,
): Partial<TaskRecord> {
  return {
    status,
    result: result ?? (task.status === "failed" ? task.result : null),
    finishedBy: task.status === "claimed" ? task.holder : tx.caller.name,
    finishedAt: tx.now,
    finishedIn: tx.workspace,
    ...position,
    // A task that is still unfinished keeps what lies below it put off.
    deferredUntil: UNFINISHED.includes(status) ? task.deferredUntil : null,
  };
}

/** Under a runner this only goes on record: the runner ends the task, once the command has exited and its check has passed. */
async function endOrReport(
  { tx, task, edit }: TaskChange,
  status: "done" | "review" | "failed",
  ending: Ending,
): Promise<void> {
  if (task.attempt === null) {
    await edit.update(task, endingOf(tx, task, status, ending));
    return;
  }
  const { summary } = await tx.update(ATTEMPT, "report", await requireAttempt(tx, task.attempt), {
    reported: status,
    summary: ending.result,
  });
  await edit.update(task, { result: summary });
}

/** Whether the call only repeats the one that ended the task, as a retry after a lost answer does. */
function isRepeat({ tx, task, token }: TaskChange, status: TaskStatus): boolean {
  return task.status === status && isFinisher(task, tx.caller, token);
}

export async function completeTask(session: Session, id: string, options: DoneOptions): Outcome {
  const status = options.review ? "review" : "done";
  const position = await readHead(session.setting.workspace.path, session.setting.env);
  return changeTask(session, { id, action: "done", proof: options }, async (change) => {
    const { tx, task } = change;
    if (isRepeat(change, "done") || isRepeat(change, status)) return;
    requireActive(task, "finish");
    if (!isUnblocked(task)) throw taskBlocked(task, await blockersOf(tx, task));
    await endOrReport(change, status, { result: options.result, ...position });
  });
}

export function failTask(session: Session, id: string, options: ClaimProof & { reason?: string }): Outcome {
  return changeTask(session, { id, action: "fail", proof: options }, async (change) => {
    if (isRepeat(change, "failed")) return;
    requireActive(change.task, "fail");
    await endOrReport(change, "failed", { result: options.reason });
  });
}

export function cancelTask(session: Session, id: string, options: ClaimProof & { reason?: string }): Outcome {
  return changeTask(session, { id, action: "cancel", proof: options }, async ({ tx, task, edit }) => {
    if (task.status === "cancelled") return;
    if (!UNFINISHED.includes(task.status)) throw wrongStatus(task, "cancel");
    await edit.update(task, endingOf(tx, task, "cancelled", { result: options.reason }));
  });
}
