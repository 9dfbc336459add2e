import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { type Duration, parseDuration } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import type { Session } from "../session.js";
import { randomWord } from "../store/ids.js";
import type { Transaction } from "../store/transaction.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { claimedByOther, DEFAULT_LEASE_MS, displacing } from "./holder.js";
import { inClaimOrder, readyFor, requireTask, selectTasks, tasksIn } from "./lookup.js";
import { obstaclesOf, taskBlocked, wrongStatus } from "./obstacles.js";
import { hasLiveClaim, isActive, isReady } from "./readiness.js";
import type { TaskRow } from "./records.js";
import type { ClaimedTask, ClaimOptions } from "./types.js";
import { viewTask } from "./view.js";
import { nextChance } from "./waiting.js";

interface Request extends ClaimOptions {
  assignee: string;
  leaseMs: number;
}

interface Refusal {
  error: YardmasterError;
  /** Whether work under way could lift it. */
  mayPass: boolean;
}

export function leaseLength(lease: Duration): number {
  const leaseMs = parseDuration("lease", lease);
  if (leaseMs === 0)
    throw badInput("A lease of no length would lapse at once.", "Write it like 90s, 15m or 2h.");
  return leaseMs;
}

export async function claimTask(session: Session, options: ClaimOptions): Promise<ClaimedTask> {
  if (options.id !== undefined && (options.label ?? options.parent) !== undefined) {
    throw badInput(
      "A label or a parent narrows the choice of task, and an id leaves none.",
      "Give one or the other.",
    );
  }
  const request: Request = {
    ...options,
    assignee: options.assignee ? checkAgentName(options.assignee) : session.caller.name,
    leaseMs: leaseLength(options.lease ?? DEFAULT_LEASE_MS),
  };
  const waits = options.wait === true || options.timeout !== undefined;
  const { clock } = session.setting;
  const deadline =
    clock() + (options.timeout === undefined ? Infinity : parseDuration("timeout", options.timeout));

  for (;;) {
    options.signal?.throwIfAborted();
    const outcome = await session.write(async (tx) => {
      const choice =
        request.id === undefined ? await bestTask(tx, request) : await namedTask(tx, request.id, request);
      if (!("error" in choice)) return grant(tx, choice, request);
      if (!waits) throw choice.error;
      const chance = choice.mayPass ? await nextChance(tx) : undefined;
      if (chance === undefined || clock() >= deadline) {
        const { message, hint } = choice.error;
        throw new YardmasterError(
          "NOTHING_TO_CLAIM",
          chance === undefined ? message : `Timed out. ${message}`,
          hint,
        );
      }
      return { revision: tx.revision, pauseMs: chance - tx.now };
    });
    if ("token" in outcome) return outcome;
    const timeoutMs = Math.min(outcome.pauseMs, deadline - clock());
    await session.changedSince(outcome.revision, { timeoutMs, signal: options.signal });
  }
}

async function bestTask(tx: Transaction, request: Request): Promise<TaskRow | Refusal> {
  const { query } = await tasksIn(tx, request);
  const [best] = await selectTasks(inClaimOrder(readyFor(query, tx.now, request.assignee)).limit(1));
  const hint = "`agent-tasks status` shows what is claimed, deferred or stuck.";
  return (
    best ?? {
      error: new YardmasterError("NOTHING_TO_CLAIM", "No task is ready to claim.", hint),
      mayPass: true,
    }
  );
}

async function namedTask(tx: Transaction, id: string, { assignee }: Request): Promise<TaskRow | Refusal> {
  const task = await requireTask(tx, id);
  if (!isActive(task.status)) {
    return { error: wrongStatus(task, "claim"), mayPass: task.status === "review" };
  }
  if (hasLiveClaim(task, tx.now)) return { error: claimedByOther(task, tx.now), mayPass: true };
  if (task.status === "open" && task.keptFor !== null && task.keptFor !== assignee) {
    const hint = "Leave it to them. `agent-tasks next` shows the work that is free.";
    return {
      error: new YardmasterError("TASK_CLAIMED", `${id} is assigned to ${task.keptFor}.`, hint),
      mayPass: false,
    };
  }
  if (isReady(task, tx.now)) return task;
  const obstacles = await obstaclesOf(tx, task);
  return { error: taskBlocked(task, obstacles), mayPass: obstacles.every(({ wayOut }) => wayOut === null) };
}

async function grant(tx: Transaction, task: TaskRow, { assignee, leaseMs }: Request): Promise<ClaimedTask> {
  const token = randomWord(16);
  const tookOverFrom = task.status === "claimed" ? task.holder : null;
  const edit = new GraphEdit(tx, tookOverFrom === null ? "claim" : "take over");
  const claimed = await edit.update(task, {
    status: "claimed",
    holder: assignee,
    claimedBy: tx.caller.name,
    claimedIn: tx.workspace,
    token,
    leaseMs,
    leaseExpiresAt: tx.now + leaseMs,
    displaced: displacing(task),
  });
  await edit.finish();
  return { ...(await viewTask(tx, claimed)), token, tookOverFrom };
}
