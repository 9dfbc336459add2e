import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { parseDuration } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import type { Session } from "../session.js";
import { randomWord } from "../store/ids.js";
import type { Transaction } from "../store/transaction.js";
import { bestTask, type ClaimRequest, namedTask } from "./choose.js";
import { dependencyCommits, type FinishedAt, MOST_CHECKED, missingCommits } from "./commits.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { DEFAULT_LEASE_MS, displacing, leaseLength } from "./holder.js";
import type { TaskRow } from "./records.js";
import type { ClaimedTask, ClaimOptions } from "./types.js";
import { viewTask } from "./view.js";
import { nextChance } from "./waiting.js";

interface Granted {
  task: Omit<ClaimedTask, "missingCommits">;
  commits: FinishedAt[];
}

export async function claimTask(session: Session, options: ClaimOptions): Promise<ClaimedTask> {
  if (options.id !== undefined && (options.label ?? options.parent) !== undefined) {
    throw badInput(
      "A label or a parent narrows the choice of task, and an id leaves none.",
      "Give one or the other.",
    );
  }
  const request: ClaimRequest = {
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
    const outcome = await session.write(
      async (tx): Promise<Granted | { revision: string; pauseMs: number }> => {
        const choice =
          options.id === undefined ? await bestTask(tx, request) : await namedTask(tx, options.id, request);
        if (!("error" in choice)) return granted(tx, choice, request);
        if (!waits) throw choice.error;
        const chance = choice.mayPass ? await nextChance(tx, choice.freeAt) : undefined;
        if (chance === undefined || clock() >= deadline) {
          const { message, hint } = choice.error;
          throw new YardmasterError(
            "NOTHING_TO_CLAIM",
            chance === undefined ? message : `Timed out. ${message}`,
            hint,
          );
        }
        return { revision: tx.revision, pauseMs: chance - tx.now };
      },
    );
    if ("task" in outcome) {
      return {
        ...outcome.task,
        missingCommits: await missingCommits(session.setting, await session.workspaceId(), outcome.commits),
      };
    }
    const timeoutMs = Math.min(outcome.pauseMs, deadline - clock());
    await session.changedSince(outcome.revision, { timeoutMs, signal: options.signal });
  }
}

export function grant(
  tx: Transaction,
  task: TaskRow,
  { assignee, leaseMs }: ClaimRequest,
  action = task.status === "claimed" ? "take over" : "claim",
): Promise<TaskRow> {
  // A claim changes no other task's readiness, so there is nothing to finish.
  return new GraphEdit(tx, action).update(task, {
    status: "claimed",
    holder: assignee,
    claimedBy: tx.caller.name,
    claimedIn: tx.workspace,
    token: randomWord(16),
    leaseMs,
    leaseExpiresAt: tx.now + leaseMs,
    attempt: null,
    parked: 0,
    displaced: displacing(task),
  });
}

async function granted(tx: Transaction, task: TaskRow, request: ClaimRequest): Promise<Granted> {
  const claimed = await grant(tx, task, request);
  const view = await viewTask(tx, claimed);
  const hasAwaited = view.dependsOn.length > 0 || view.parent !== null;
  return {
    task: {
      ...view,
      token: claimed.token as string,
      tookOverFrom: task.status === "claimed" ? task.holder : null,
    },
    commits: hasAwaited ? await dependencyCommits(tx, task, MOST_CHECKED) : [],
  };
}
