import { writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { DRIVERS, Product } from "./drivers.js";
import { type Cue, type Fault, onMarkdownWrite, partWay, scheduleFaults, strike } from "./faults.js";
import { Random } from "./random.js";
import type { Call, Interface, Request } from "./record.js";
import type { Site } from "./site.js";
import { AGENTS } from "./workload/move.js";
import { Workload } from "./workload/workload.js";

export interface Plan {
  operations: number;
  kills: number;
  /** Fixes the draws. Which agent gets which, and how calls interleave, is up to the machine. */
  seed: number;
}

/** A command costs as much as dozens of calls to a process that is already running. */
const MIX: Record<Interface, number> = { cli: 0.3, batch: 70, mcp: 30 };
/** The others are left alone, so that their processes last through every fault and must stay right. */
const VICTIMS = AGENTS.slice(0, 3);

/** Has every agent make calls until the plan's operations are made and its faults have struck. */
export async function makeCalls(site: Site, plan: Plan): Promise<Call[]> {
  const run = new Run(site, plan);
  const endings = await Promise.allSettled(AGENTS.map((agent) => run.workAs(agent)));
  for (const ending of endings) if (ending.status === "rejected") throw ending.reason;
  await run.endWithWrite();
  // A read brings up to date the Markdown files that a killed process left behind.
  const reader = new Product(site.start(["--json", "knowledge", "list"], {}));
  await reader.outcome();
  await reader.close();
  return run.calls;
}

class Run {
  readonly calls: Call[] = [];
  readonly #workload: Workload;
  readonly #faults: Fault[];
  readonly #mix: Random;
  /** How long a call last took, by interface, and by interface and verb. */
  readonly #tookMs = new Map<string, number>();
  #begun = 0;

  constructor(
    private readonly site: Site,
    private readonly plan: Plan,
  ) {
    this.#workload = new Workload(plan.seed, site.root);
    this.#faults = scheduleFaults(plan.seed, plan.operations, plan.kills);
    this.#mix = new Random(`${plan.seed} interfaces`);
  }

  workAs(agent: string): Promise<void> {
    const awaitsFault = (): boolean => VICTIMS.includes(agent) && this.#faults.length > 0;
    return this.#callWhile(agent, () => this.#begun < this.plan.operations || awaitsFault());
  }

  /** A write that was killed just before its commit stays in the backups' log until another follows it. */
  endWithWrite(): Promise<void> {
    const from = this.calls.length;
    const hasSent = (): boolean => this.calls.slice(from).some(({ verb }) => verb === "send");
    return this.#callWhile(AGENTS[0] as string, () => !hasSent());
  }

  async #callWhile(agent: string, goesOn: () => boolean): Promise<void> {
    const running = new Map<Interface, Product>();
    try {
      while (goesOn()) {
        const call = await this.#call(agent, running);
        this.calls.push(call);
        this.#workload.learn(call);
        // No millisecond may belong to two of an agent's calls, however the store rounds its time.
        while (Date.now() <= call.endedAt + 1) await pause(1);
      }
    } finally {
      await Promise.all([...running.values()].map((product) => product.close()));
    }
  }

  async #call(agent: string, running: Map<Interface, Product>): Promise<Call> {
    const number = this.#begun++;
    const isDue = VICTIMS.includes(agent) && number >= (this.#faults[0]?.due ?? Infinity);
    const fault = isDue ? this.#faults.shift() : undefined;
    const request = this.#workload.choose(agent, number, fault !== undefined);
    const wanted = fault?.via ?? this.#mix.weighted(MIX);
    const via = wanted === "mcp" && request.tool === undefined ? "batch" : wanted;
    const driver = DRIVERS[via];
    if (request.file) writeFileSync(request.file.path, request.file.content);

    const product = running.get(via) ?? (await driver.start(this.site, agent, request));
    running.set(via, product);
    const sentAt = Date.now();
    const answer = driver.call(product, request);
    const struck =
      fault && (await strike(fault, product.child, this.#cueFor(fault, via, request), answer))
        ? fault.kind
        : undefined;
    const outcome = await answer;
    const endedAt = Date.now();

    if (fault && !struck) this.#faults.unshift({ ...fault, depth: fault.depth * 0.8 });
    if (!struck) for (const key of [via, `${via} ${request.verb}`]) this.#tookMs.set(key, endedAt - sentAt);
    if (!driver.lasts || struck === "kill" || outcome.is === "unanswered") {
      running.delete(via);
      await product.close();
    }
    return { ...request, agent, via, sentAt, endedAt, outcome, fault: struck };
  }

  #cueFor(fault: Fault, via: Interface, { verb, words }: Request & { verb: string }): Cue {
    if (words[0] === "knowledge") return onMarkdownWrite(this.site.memory);
    return partWay(fault, this.#tookMs.get(`${via} ${verb}`) ?? this.#tookMs.get(via) ?? 50);
  }
}
