import { badInput } from "../input/limits.js";
import { isoTime, type Moment, NEVER, parseMoment } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { changeTask } from "./change.js";
import { displacing, isHolder } from "./holder.js";
import { wrongStatus } from "./obstacles.js";
import { NO_CLAIM, type TaskRecord, type TaskRow } from "./records.js";
import type { ChangedTask, ClaimProof } from "./types.js";

// The verbs that leave a task open and unclaimed.

type Outcome = Promise<Written<ChangedTask>>;

export const OPEN: Partial<TaskRecord> = { status: "open", ...NO_CLAIM, finishedBy: null, finishedAt: null };

function requireUnderWay(task: TaskRow, verb: string): void {
  if (task.status !== "open" && task.status !== "claimed") throw wrongStatus(task, verb);
}

export function releaseTask(
  session: Session,
  id: string,
  options: ClaimProof & { force?: boolean },
): Outcome {
  const force = options.force === true;
  const action = force ? "force release" : "release";
  return changeTask(session, { id, action, proof: options, force }, async ({ tx, task, edit, token }) => {
    requireUnderWay(task, "release");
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
    requireUnderWay(task, "defer");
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
    requireUnderWay(task, "assign");
    await edit.update(task, keptFor === null || keptFor === task.holder ? { keptFor } : { ...OPEN, keptFor });
  });
}
