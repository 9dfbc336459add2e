import { setTimeout as pause } from "node:timers/promises";
import { SECOND } from "../input/time.js";
import type { Session } from "../session.js";
import { bestTask } from "../tasks/choose.js";
import { grant } from "../tasks/claim.js";
import { renewLease } from "../tasks/holder.js";
import { hasLiveClaim } from "../tasks/readiness.js";
import { nextChance } from "../tasks/waiting.js";
import { runAttempt } from "./attempt.js";
import { type Assignment, beginAttempt, endAttempt, taskOfAttempt } from "./ledger.js";
import { recoverDeadRuns } from "./recovery.js";
import { RunFolder } from "./run-folder.js";
import type { RunSettings } from "./settings.js";
import type { Sites } from "./site.js";
import type { AttemptOutcome, RunEvent, RunReport } from "./types.js";

/** Short, so that a runner that vanishes on another machine holds nothing for long. */
const LEASE_MS = 60 * SECOND;
const RENEW_EVERY_MS = 5 * SECOND;

interface Job {
  assignment: Assignment;
  /** Ends the job's processes. */
  stop: AbortController;
  finished?: Promise<void>;
}

interface Nothing {
  revision: string;
  /** How long until time alone may free a task; undefined if no work is under way. */
  chanceInMs: number | undefined;
}

/** Keeps a run's workers busy. */
export class Dispatcher {
  readonly tally = {
    done: [] as string[],
    inReview: [] as string[],
    /** Tasks whose claim ended under their command. Running them again could go on for ever. */
    givenUp: [] as string[],
    failures: 0,
    redacted: 0,
    stopped: null as RunReport["stopped"],
  };
  /** By worker number. */
  readonly #jobs = new Map<number, Job>();
  #wake = new AbortController();
  #pausedUntil = 0;
  #pausesInARow = 0;
  #breakdown: { error: unknown } | undefined;

  constructor(
    private readonly session: Session,
    private readonly settings: RunSettings,
    private readonly sites: Sites,
    private readonly folder: RunFolder,
  ) {}

  async run(): Promise<void> {
    const interrupt = (): void => this.#stopAll();
    const renewals = setInterval(() => this.#renewLeases(), RENEW_EVERY_MS);
    this.settings.signal?.addEventListener("abort", interrupt);
    if (this.settings.signal?.aborted) interrupt();

    await this.#dispatch().catch((error: unknown) => this.#stopAll({ error }));
    await Promise.all([...this.#jobs.values()].map((job) => job.finished));
    clearInterval(renewals);
    this.settings.signal?.removeEventListener("abort", interrupt);
    if (this.#breakdown !== undefined) throw this.#breakdown.error;
  }

  async #dispatch(): Promise<void> {
    let wasIdle = false;
    while (this.tally.stopped === null) {
      if (this.#wake.signal.aborted) this.#wake = new AbortController();
      const { signal } = this.#wake;
      const pausedMs = this.#pausedUntil - this.session.setting.clock();
      if (pausedMs > 0 || this.#jobs.size === this.settings.jobs) {
        await pause(pausedMs > 0 ? pausedMs : LEASE_MS, undefined, { signal }).catch(() => {});
        continue;
      }
      const nothing = await this.#startJob();
      const isIdle = nothing !== undefined && this.#jobs.size === 0 && !signal.aborted;
      if (isIdle && nothing.chanceInMs === undefined) return;
      if (isIdle && !wasIdle) this.#tell({ type: "waiting" });
      wasIdle = isIdle;
      if (nothing === undefined || (await this.#recover())) continue;
      await this.session.changedSince(nothing.revision, {
        timeoutMs: Math.min(nothing.chanceInMs ?? LEASE_MS, RENEW_EVERY_MS),
        signal,
      });
    }
  }

  /** Another run may be killed while this one waits for its claims. */
  async #recover(): Promise<boolean> {
    const tasks = await recoverDeadRuns(this.session, this.folder.id);
    for (const task of tasks) this.#tell({ type: "recovered", task });
    return tasks.length > 0;
  }

  async #startJob(): Promise<Nothing | undefined> {
    let worker = 1;
    while (this.#jobs.has(worker)) worker++;
    const session = this.session.as({ name: `${this.folder.id}-${worker}`, source: "named" });
    const except = [...this.tally.givenUp, ...[...this.#jobs.values()].map((job) => job.assignment.task.id)];
    const { label, parent } = this.settings;
    const request = {
      label,
      parent,
      except,
      assignee: session.caller.name,
      alsoKeptFor: this.session.caller.name,
      leaseMs: LEASE_MS,
    };

    const outcome = await session.write(
      async (tx): Promise<Nothing | { assignment: Assignment; displaced: string | null }> => {
        const choice = await bestTask(tx, request);
        if ("error" in choice) {
          const chance = await nextChance(tx, choice.freeAt);
          return { revision: tx.revision, chanceInMs: chance === undefined ? undefined : chance - tx.now };
        }
        return {
          assignment: await beginAttempt(tx, this.folder.id, await grant(tx, choice, request)),
          displaced: choice.attempt,
        };
      },
    );
    if ("revision" in outcome) return outcome;

    const job: Job = { assignment: outcome.assignment, stop: new AbortController() };
    if (this.tally.stopped === "interrupted") job.stop.abort();
    this.#jobs.set(worker, job);
    job.finished = this.#work(session, worker, job, outcome.displaced)
      .catch((error: unknown) => this.#stopAll({ error }))
      .finally(() => {
        this.#jobs.delete(worker);
        this.#wake.abort();
      });
    return undefined;
  }

  /** A retry keeps the claim, so the task and its files stay with this worker through the pause. */
  async #work(session: Session, worker: number, job: Job, displaced: string | null): Promise<void> {
    const { settings, sites, folder } = this;
    const { signal } = job.stop;
    // A runner that was only suspended still has its child at work on this task.
    if (displaced !== null)
      for (const run of RunFolder.all(session.setting.location.folder)) await run.endChildren([displaced]);

    for (let tries = 1; ; tries++) {
      const { task, attempt } = job.assignment;
      this.#tell({
        type: "started",
        task: task.id,
        title: task.title,
        agent: attempt.agent,
        attempt: attempt.number,
      });
      const noteChild = (pid: number | undefined): void =>
        folder.noteChild(worker, pid === undefined ? undefined : { pid, attempt: attempt.id });
      const verdict = await runAttempt({ session, settings, sites, signal, noteChild }, job.assignment);
      const mayRetry = tries <= settings.retries;
      const ended = await session.write((tx) => endAttempt(tx, attempt.id, verdict, mayRetry));
      const outcome = ended.outcome as AttemptOutcome;
      const retryInMs = outcome === "failed" && mayRetry ? settings.pauseAfter(tries) : null;
      this.tally.redacted += verdict.redacted + (ended.redacted ?? 0);
      const ms = (ended.endedAt ?? 0) - ended.startedAt;
      this.#tell({
        type: "ended",
        task: task.id,
        agent: attempt.agent,
        outcome,
        ms,
        cause: ended.cause,
        retryInMs,
      });
      if (retryInMs === null) return this.#count(task.id, outcome);

      await pause(retryInMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) return;
      const { next } = await session.write(async (tx) => {
        const held = await taskOfAttempt(tx, attempt);
        return { next: held && (await beginAttempt(tx, folder.id, held)) };
      });
      if (next === undefined) return;
      job.assignment = next;
    }
  }

  #count(task: string, outcome: AttemptOutcome): void {
    const { tally, settings } = this;
    if (outcome === "done") tally.done.push(task);
    if (outcome === "review") tally.inReview.push(task);
    if (outcome === "lost") tally.givenUp.push(task);
    if (outcome === "failed" && ++tally.failures >= settings.maxFailures)
      tally.stopped ??= "too many failures";

    const now = this.session.setting.clock();
    // Workers that meet the same rate limit together make one pause, not a longer one each.
    if (now < this.#pausedUntil) return;
    this.#pausesInARow = outcome === "later" ? this.#pausesInARow + 1 : 0;
    if (outcome !== "later") return;
    const ms = settings.pauseAfter(this.#pausesInARow);
    this.#pausedUntil = now + ms;
    this.#tell({ type: "paused", ms });
  }

  #renewLeases(): void {
    if (this.#jobs.size === 0) return;
    const renewal = this.session.write(async (tx) => {
      for (const { assignment, stop } of this.#jobs.values()) {
        const task = await taskOfAttempt(tx, assignment.attempt);
        if (task === undefined || !hasLiveClaim(await renewLease(tx, task), tx.now)) stop.abort();
      }
      return {};
    });
    // One failure leaves time for many more tries, and a lasting one surfaces when an attempt ends.
    renewal.catch(() => {});
  }

  #stopAll(breakdown?: { error: unknown }): void {
    this.#breakdown ??= breakdown;
    this.tally.stopped = "interrupted";
    for (const job of this.#jobs.values()) job.stop.abort();
    this.#wake.abort();
  }

  #tell(event: RunEvent): void {
    this.settings.onEvent?.(event);
  }
}
