import { badInput } from "../input/limits.js";
import { isoTime, type Moment, NEVER, parseMoment } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import type { Session } from "../session.js";
import { changeTask, type Outcome } from "./change.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { displacing, isHolder } from "./holder.js";
import { inClaimOrder, selectTasks, tasksIn } from "./lookup.js";
import { requireActive } from "./obstacles.js";
import type { TaskRow } from "./records.js";
import { NO_CLAIM, NOT_FINISHED, type TaskRecord } from "./records.js";
import type { ClaimProof, TaskList, TaskScope } from "./types.js";
import { viewTasks } from "./view.js";

// The verbs that leave a task open and unclaimed.

export const OPEN: Partial<TaskRecord> = { status: "open", ...NO_CLAIM, ...NOT_FINISHED };

export function releaseTask(
  session: Session,
  id: string,
  options: ClaimProof & { force?: boolean },
): Outcome {
  const force = options.force === true;
  const action = force ? "force release" : "release";
  return changeTask(session, { id, action, proof: options, force }, async ({ tx, task, edit, token }) => {
    requireActive(task, "release");
    await edit.update(task, {
      ...OPEN,
      displaced: isHolder(task, tx.caller, token) ? task.displaced : displacing(task),
    });
  });
}

export function reopenTask(session: Session, id: string, proof: ClaimProof): Outcome {
  return changeTask(session, { id, action: "reopen", proof }, ({ task, edit }) =>
    edit.update(task, {
      ...OPEN,
      deferredUntil: null,
      result: task.status === "failed" ? task.result : null,
    }),
  );
}

export function deferTask(session: Session, id: string, options: ClaimProof & { until?: Moment }): Outcome {
  return changeTask(session, { id, action: "defer", proof: options }, async ({ tx, task, edit }) => {
    requireActive(task, "defer");
    const until =
      options.until === undefined ? NEVER : parseMoment("end of the deferral", options.until, tx.now);
    if (until <= tx.now) {
      throw badInput(
        `${isoTime(until)} has already passed.`,
        "Give a later time. `agent-tasks reopen` ends a deferral.",
      );
    }
    await edit.update(task, { ...OPEN, deferredUntil: until });
  });
}

/** A holder who assigns the task to someone else hands it over. */
export async function assignTask(
  session: Session,
  id: string,
  agent: string | null,
  proof: ClaimProof,
): Outcome {
  const keptFor = agent === null ? null : checkAgentName(agent);
  return changeTask(session, { id, action: "assign", proof }, async ({ task, edit }) => {
    requireActive(task, "assign");
    await edit.update(task, keptFor === null || keptFor === task.holder ? { keptFor } : { ...OPEN, keptFor });
  });
}

/** Queues every failed task again. */
export function reopenFailed(session: Session, scope: TaskScope): Promise<TaskList> {
  return session.write(async (tx) => {
    const { query } = await tasksIn(tx, scope);
    const failed = await selectTasks(inClaimOrder(query.where("status", "=", "failed")));
    const edit = new GraphEdit(tx, "reopen");
    const reopened: TaskRow[] = [];
    for (const task of failed) reopened.push(await edit.update(task, OPEN));
    await edit.finish();
    return { items: await viewTasks(tx, reopened), total: reopened.length };
  });
}
