import { setTimeout as pause } from "node:timers/promises";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { renewLease } from "../tasks/holder.js";
import { findTask } from "../tasks/lookup.js";
import { hasLiveClaim } from "../tasks/readiness.js";
import type { TaskRow } from "../tasks/records.js";
import { runAttempt } from "./attempt.js";
import { type Assignment, beginAttempt, type Claim, endAttempt, taskOfAttempt } from "./ledger.js";
import type { Pace } from "./pace.js";
import type { RunFolder } from "./run-folder.js";
import type { RunSettings } from "./settings.js";
import type { Sites } from "./site.js";
import type { AttemptOutcome } from "./types.js";

export interface JobContext {
  /** Speaks as the worker. */
  session: Session;
  worker: number;
  settings: RunSettings;
  sites: Sites;
  folder: RunFolder;
  pace: Pace;
  /** Claims the worker's next task, if it may start one now. */
  claimNext(tx: Transaction): Promise<Claim | undefined>;
}

/** One worker's claim on one task. A retry keeps the claim, so the task's files stay held through the pause. */
export class Job {
  /** As it was when claimed. */
  readonly task: TaskRow;
  /** How many secrets were kept out of its logs and results. */
  redacted = 0;
  /** The worker's next task. It is claimed in the commit that finishes this one, which halves a run's syncs. */
  successor: Claim | undefined;
  readonly #stop = new AbortController();

  constructor(
    private readonly context: JobContext,
    private readonly first: Assignment,
  ) {
    this.task = first.task;
  }

  /** Makes attempts until one needs no retry, and returns its outcome. */
  async run(): Promise<AttemptOutcome> {
    const { session, settings, folder, pace } = this.context;
    const { signal } = this.#stop;
    let assignment = this.first;
    for (let tries = 1; ; tries++) {
      const pauseMs = tries <= settings.retries ? settings.pauseAfter(tries) : null;
      const outcome = await this.#attempt(assignment, pauseMs);
      if (outcome !== "failed" || pauseMs === null) return outcome;

      // A retry into a rate limit would be wasted, so it sits out the run's pause as well.
      for (let ms = pauseMs; ms > 0 && !signal.aborted; ms = pace.pausedMs)
        await pause(ms, undefined, { signal }).catch(() => {});
      const { attempt } = assignment;
      const next = await session.write(async (tx): Promise<Assignment | { outcome: AttemptOutcome }> => {
        const held = await taskOfAttempt(tx, attempt);
        if (held === undefined) return { outcome: "lost" };
        return signal.aborted ? { outcome: "interrupted" } : beginAttempt(tx, folder.id, held);
      });
      if ("outcome" in next) return next.outcome;
      assignment = next;
    }
  }

  /** Ends its processes. */
  stop(): void {
    this.#stop.abort();
  }

  /** Renews the lease, or stops if the claim is gone. */
  async renew(tx: Transaction): Promise<void> {
    const task = await findTask(tx, this.task.id);
    const isHeld = task?.token === this.task.token && hasLiveClaim(await renewLease(tx, task), tx.now);
    if (!isHeld) this.stop();
  }

  /** @param pauseMs the pause before a retry, or null if this is the last attempt */
  async #attempt(assignment: Assignment, pauseMs: number | null): Promise<AttemptOutcome> {
    const { session, worker, settings, sites, folder, claimNext } = this.context;
    const { task, attempt } = assignment;
    const who = { task: task.id, agent: attempt.agent };
    const noteChild = (pid: number | undefined): void =>
      folder.noteChild(worker, pid === undefined ? undefined : { pid, attempt: attempt.id });

    settings.onEvent?.({ type: "started", ...who, title: task.title, attempt: attempt.number });
    const { signal } = this.#stop;
    const verdict = await runAttempt({ session, settings, sites, signal, noteChild }, assignment);
    const {
      ended,
      successor,
      redacted = 0,
    } = await session.write(async (tx) => {
      const ended = await endAttempt(tx, attempt.id, verdict, pauseMs !== null);
      // Other outcomes may pause or stop the run, which must be settled before more is claimed.
      return { ended, successor: ended.outcome === "done" ? await claimNext(tx) : undefined };
    });
    this.successor = successor;
    this.redacted += verdict.redacted + redacted;
    const { outcome, cause } = ended;
    const retryInMs = outcome === "failed" ? pauseMs : null;
    const ms = ended.endedAt - ended.startedAt;
    settings.onEvent?.({ type: "ended", ...who, outcome, ms, cause, retryInMs });
    return outcome;
  }
}
