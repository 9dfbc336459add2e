import type { Position } from "../git/head.js";
import type { Reader } from "../store/engine.js";
import type { Transaction } from "../store/transaction.js";
import type { ClaimRequest } from "../tasks/choose.js";
import { grant } from "../tasks/claim.js";
import { endingOf } from "../tasks/finish.js";
import { GraphEdit } from "../tasks/graph/graph-edit.js";
import { findTask } from "../tasks/lookup.js";
import { OPEN } from "../tasks/put-back.js";
import { isUnblocked } from "../tasks/readiness.js";
import type { TaskRow } from "../tasks/records.js";
import { attemptsOf, requireAttempt } from "./attempts.js";
import { promptFor } from "./prompt.js";
import { ATTEMPT, type AttemptRecord } from "./records.js";
import type { AttemptOutcome } from "./types.js";

// How attempts begin and end in the store.

/** An attempt that has begun, with all that running it takes. */
export interface Assignment {
  task: TaskRow;
  attempt: AttemptRecord;
  prompt: string;
}

/** A task that a worker has claimed, with its first attempt. */
export interface Claim {
  assignment: Assignment;
  /** The attempt whose lapsed claim was taken over. */
  displaced: string | null;
}

/** What came of running the command, before the store has had its say. */
export interface Verdict {
  outcome: "done" | "failed" | "later" | "interrupted";
  cause?: string;
  summary?: string;
  /** Where the finished work is. */
  position?: Position;
  /** Where unmerged work is kept. */
  branch?: string | null;
}

export async function claimFor(
  tx: Transaction,
  run: string,
  task: TaskRow,
  request: ClaimRequest,
): Promise<Claim> {
  return { assignment: await beginAttempt(tx, run, await grant(tx, task, request)), displaced: task.attempt };
}

export async function beginAttempt(tx: Transaction, run: string, claimed: TaskRow): Promise<Assignment> {
  const earlier = await attemptsOf(tx, claimed);
  const attempt = await tx.insert(ATTEMPT, "start", {
    id: await tx.freshId("a"),
    task: claimed.id,
    number: earlier.length + 1,
    run,
    agent: tx.caller.name,
    startedAt: tx.now,
    endedAt: null,
    reported: null,
    outcome: null,
    branch: null,
    cause: null,
    summary: null,
  });
  const task = await new GraphEdit(tx, "start").update(claimed, { attempt: attempt.id });
  return {
    task,
    attempt,
    prompt: await promptFor(tx, task, earlier),
  };
}

/** The task, if it is still claimed for this attempt. */
export async function taskOfAttempt(
  reader: Reader,
  attempt: Pick<AttemptRecord, "id" | "task">,
): Promise<TaskRow | undefined> {
  const task = await findTask(reader, attempt.task);
  return task?.status === "claimed" && task.attempt === attempt.id ? task : undefined;
}

/** @param willRetry whether a failure keeps the claim for another attempt */
export async function endAttempt(
  tx: Transaction,
  id: string,
  verdict: Verdict,
  willRetry: boolean,
): Promise<AttemptRecord & { outcome: AttemptOutcome; endedAt: number }> {
  const attempt = await requireAttempt(tx, id);
  const task = await taskOfAttempt(tx, attempt);
  const outcome = outcomeOf(verdict, attempt, task);
  const isOwnWord = attempt.reported === "failed" ? outcome === "failed" : outcome !== "failed";
  const summary = (isOwnWord ? attempt.summary : null) ?? (verdict.summary || null);
  const cause = outcome === "lost" ? "The claim ended while the command ran." : (verdict.cause ?? null);
  const stored = await tx.update(ATTEMPT, outcome, attempt, {
    endedAt: tx.now,
    outcome,
    cause,
    summary,
    branch: verdict.branch,
  });
  const ended = { ...stored, outcome, endedAt: tx.now };
  if (task === undefined || (outcome === "failed" && willRetry)) return ended;

  if (outcome === "done" || outcome === "review" || outcome === "failed") {
    const edit = new GraphEdit(tx, outcome === "failed" ? "fail" : "done");
    const result = outcome === "failed" ? [cause, summary].filter(Boolean).join("\n") : summary;
    await edit.update(task, endingOf(tx, task, outcome, { result, ...verdict.position }));
    await edit.finish();
  } else {
    await putBack(tx, task);
  }
  return ended;
}

export async function putBack(tx: Transaction, task: TaskRow): Promise<void> {
  const edit = new GraphEdit(tx, "release");
  await edit.update(task, OPEN);
  await edit.finish();
}

function outcomeOf(verdict: Verdict, attempt: AttemptRecord, task: TaskRow | undefined): AttemptOutcome {
  if (task === undefined) return "lost";
  if (verdict.outcome !== "done") return verdict.outcome;
  if (!isUnblocked(task)) return "waiting";
  return attempt.reported === "review" ? "review" : "done";
}
