import { YardmasterError } from "../errors.js";
import { requireText } from "../input/text.js";
import type { Session } from "../session.js";
import { changeTask, type Outcome } from "./change.js";
import { insertNote } from "./edit.js";
import { blockersOf, taskBlocked, wrongStatus } from "./obstacles.js";
import { OPEN } from "./put-back.js";
import { isUnblocked } from "./readiness.js";

export function approveTask(session: Session, id: string, comment: string | undefined): Outcome {
  return changeTask(session, { id, action: "approve", proof: {} }, async ({ tx, task, edit }) => {
    if (task.status === "done" && task.approvedBy === tx.caller.name) return;
    if (task.status !== "review") throw wrongStatus(task, "approve");
    if (task.finishedBy === tx.caller.name) {
      throw new YardmasterError(
        "OWN_WORK",
        `${id} is ${task.finishedBy}'s own work, so someone else has to approve it.`,
        "Ask for a review with `agent-share send`, and take other work meanwhile.",
      );
    }
    if (!isUnblocked(task)) throw taskBlocked(task, await blockersOf(tx, task));
    await edit.update(task, { status: "done", approvedBy: tx.caller.name, deferredUntil: null });
    if (comment) await insertNote(tx, id, `Approved: ${comment}`);
  });
}

export async function rejectTask(session: Session, id: string, reason: string): Outcome {
  const feedback = requireText("reason", reason);
  return changeTask(session, { id, action: "reject", proof: {} }, async ({ tx, task, edit }) => {
    if (task.status !== "review") throw wrongStatus(task, "reject");
    // A runner's worker will not be back under that name, so its work goes to whichever is next.
    const keptFor = task.attempt === null ? task.finishedBy : task.keptFor;
    await edit.update(task, { ...OPEN, keptFor, feedback });
    await insertNote(tx, id, `Rejected: ${feedback}`);
  });
}
