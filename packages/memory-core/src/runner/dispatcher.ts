import { setTimeout as pause } from "node:timers/promises";
import { YardmasterError } from "../errors.js";
import { SECOND } from "../input/time.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { bestTask, type ClaimRequest } from "../tasks/choose.js";
import { nextChance } from "../tasks/waiting.js";
import { Job } from "./job.js";
import { type Claim, claimFor } from "./ledger.js";
import { Pace } from "./pace.js";
import { recoverDeadRuns } from "./recovery.js";
import { hasWorkAhead } from "./report.js";
import { RunFolder } from "./run-folder.js";
import type { RunSettings } from "./settings.js";
import type { Sites } from "./site.js";
import type { AttemptOutcome, RunEvent, RunReport } from "./types.js";

/** Short, so that a runner that vanishes on another machine holds nothing for long. */
const LEASE_MS = 60 * SECOND;
const RENEW_EVERY_MS = 5 * SECOND;

interface Nothing {
  revision: string;
  /** How long until time alone may free a task; undefined if there is nothing to wait for. */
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
  readonly #finished = new Map<number, Promise<void>>();
  readonly #pace: Pace;
  #wake = new AbortController();
  #breakdown: { error: unknown } | undefined;

  constructor(
    private readonly session: Session,
    private readonly settings: RunSettings,
    private readonly sites: Sites,
    private readonly folder: RunFolder,
  ) {
    this.#pace = new Pace(session.setting.clock, settings.pauseAfter);
  }

  async run(): Promise<void> {
    const interrupt = (): void => this.#stopAll();
    const renewals = setInterval(() => this.#renewLeases(), RENEW_EVERY_MS);
    this.settings.signal?.addEventListener("abort", interrupt);
    if (this.settings.signal?.aborted) interrupt();

    await this.#dispatch().catch((error: unknown) => this.#stopAll({ error }));
    await Promise.all(this.#finished.values());
    clearInterval(renewals);
    this.settings.signal?.removeEventListener("abort", interrupt);
    if (this.#breakdown !== undefined) throw this.#breakdown.error;
  }

  async #dispatch(): Promise<void> {
    let wasIdle = false;
    while (this.tally.stopped === null) {
      if (this.#wake.signal.aborted) this.#wake = new AbortController();
      const { signal } = this.#wake;
      const { pausedMs } = this.#pace;
      if (pausedMs > 0 || this.#jobs.size === this.settings.jobs) {
        if (pausedMs > 0) await pause(pausedMs, undefined, { signal }).catch(() => {});
        else await new Promise((resolve) => signal.addEventListener("abort", resolve));
        continue;
      }
      const nothing = await this.#startWorker();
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

  async #startWorker(): Promise<Nothing | undefined> {
    let worker = 1;
    while (this.#jobs.has(worker)) worker++;
    const session = this.session.as({ name: `${this.folder.id}-${worker}`, source: "named" });

    const outcome = await session.write(async (tx): Promise<Nothing | Claim> => {
      // The run may have been stopped or paused while this write waited for its turn.
      if (!this.#mayClaim) return { revision: tx.revision, chanceInMs: 0 };
      const request = this.#requestIn(tx);
      const choice = await bestTask(tx, request);
      if (!("error" in choice)) return claimFor(tx, this.folder.id, choice, request);
      const chance = await nextChance(tx, choice.freeAt);
      const waits =
        chance !== undefined && (this.#jobs.size > 0 || (await hasWorkAhead(tx, request, request.except)));
      return { revision: tx.revision, chanceInMs: waits ? chance - tx.now : undefined };
    });
    if ("revision" in outcome) return outcome;

    const finished = this.#work(session, worker, outcome)
      .catch((error: unknown) => this.#stopAll({ error }))
      .finally(() => {
        this.#jobs.delete(worker);
        // With a reason given, no error and stack trace are made for each task.
        this.#wake.abort("a worker is free");
      });
    this.#finished.set(worker, finished);
    return undefined;
  }

  /** Runs one job after another, for as long as each hands over to the next. */
  async #work(session: Session, worker: number, first: Claim): Promise<void> {
    const { settings, sites, folder } = this;
    const claimNext = (tx: Transaction): Promise<Claim | undefined> => this.#claimNext(tx);
    const context = { session, worker, settings, sites, folder, pace: this.#pace, claimNext };
    for (let claim: Claim | undefined = first; claim !== undefined; ) {
      const job: Job = new Job(context, claim.assignment);
      this.#jobs.set(worker, job);
      if (this.tally.stopped === "interrupted") job.stop();
      // A runner that was only suspended still has its child at work on this task.
      if (claim.displaced !== null)
        for (const run of RunFolder.all(session.setting.location.folder))
          await run.endChildren([claim.displaced]);
      this.#count(job.task.id, await job.run());
      this.tally.redacted += job.redacted;
      claim = job.successor;
      if (claim !== undefined) this.#wake.abort("a finished task may have freed others");
    }
  }

  async #claimNext(tx: Transaction): Promise<Claim | undefined> {
    if (!this.#mayClaim) return undefined;
    const request = this.#requestIn(tx);
    // A refusal, as of a parent that has gone, must not undo the finished task. The next worker to start meets it too.
    const choice = await bestTask(tx, request).catch((error: unknown) => {
      if (error instanceof YardmasterError && error.code === "NOT_FOUND") return { error };
      throw error;
    });
    return "error" in choice ? undefined : claimFor(tx, this.folder.id, choice, request);
  }

  get #mayClaim(): boolean {
    return this.tally.stopped === null && this.#pace.pausedMs === 0;
  }

  #requestIn(tx: Transaction): ClaimRequest & { except: string[] } {
    return {
      label: this.settings.label,
      parent: this.settings.parent,
      except: [...this.tally.givenUp, ...[...this.#jobs.values()].map(({ task }) => task.id)],
      assignee: tx.caller.name,
      alsoKeptFor: this.session.caller.name,
      leaseMs: LEASE_MS,
    };
  }

  #count(task: string, outcome: AttemptOutcome): void {
    const { tally, settings } = this;
    if (outcome === "done") tally.done.push(task);
    if (outcome === "review") tally.inReview.push(task);
    if (outcome === "lost") tally.givenUp.push(task);
    if (outcome === "failed" && ++tally.failures >= settings.maxFailures)
      tally.stopped ??= "too many failures";
    const ms = this.#pace.note(outcome);
    if (ms !== undefined) this.#tell({ type: "paused", ms });
  }

  #renewLeases(): void {
    if (this.#jobs.size === 0) return;
    const renewal = this.session.write(async (tx) => {
      for (const job of this.#jobs.values()) await job.renew(tx);
      return {};
    });
    // One failure leaves time for many more tries, and a lasting one surfaces when an attempt ends.
    renewal.catch(() => {});
  }

  #stopAll(breakdown?: { error: unknown }): void {
    this.#breakdown ??= breakdown;
    this.tally.stopped = "interrupted";
    for (const job of this.#jobs.values()) job.stop();
    this.#wake.abort();
  }

  #tell(event: RunEvent): void {
    this.settings.onEvent?.(event);
  }
}
