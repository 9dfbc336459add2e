import { execute, type Yard } from "../bench.js";
import type { Graph, Tool, Tracker } from "./tracker.js";

export const VERBS = ["add", "next", "claim", "done", "decide"] as const;
export type Verb = (typeof VERBS)[number];

const ADDED = "Followup";

/** One tool on one graph, and the times that it has taken. */
export class Contestant {
  /** How many times it has been through its verbs, and so how many of the graph's first tasks are done. */
  turns = 0;
  readonly #tracker: Tracker;
  readonly #times = new Map<Verb, number[]>();

  constructor(
    readonly tool: Tool,
    yard: Yard,
    private readonly graph: Graph,
  ) {
    this.#tracker = tool.load(yard, graph);
  }

  get spentMs(): number {
    return [...this.#times.values()].flat().reduce((sum, ms) => sum + ms, 0);
  }

  /** The lower median, which is fair to a peer that had only two turns. Undefined if it has no such verb. */
  ms(verb: Verb): number | undefined {
    const times = this.#times.get(verb)?.toSorted((a, b) => a - b);
    return times?.[Math.floor((times.length - 1) / 2)];
  }

  /** Times each verb once. */
  takeTurn(): void {
    const tracker = this.#tracker;
    const index = this.turns;
    // Single words that are no part of one another, so that each tool's files can be searched for them.
    const [task, decision] = [`${ADDED}${index}x`, `choice${index}x`];
    this.#time("add", tracker.add(task), () => tracker.holds(task));
    this.#time("next", tracker.next(), (output) => this.#namesReadyTask(output));
    this.#time("claim", tracker.claim(index), () => tracker.stateOf(index) === "claimed");
    this.#time("done", tracker.done(index), () => tracker.stateOf(index) === "done");
    if (tracker.decide) this.#time("decide", tracker.decide(decision), () => tracker.holds(decision));
    this.turns++;
  }

  #time(verb: Verb, words: string[], didItsJob: (output: string) => boolean): void {
    const [program, ...before] = this.#tracker.command;
    const started = performance.now();
    const { stdout } = execute(this.#tracker.yard, program, [...before, ...words]);
    this.#times.set(verb, [...(this.#times.get(verb) ?? []), performance.now() - started]);
    if (!didItsJob(stdout))
      throw new Error(`${this.tool.name} did not do its job for \`${words.join(" ")}\`:\n${stdout}`);
  }

  #namesReadyTask(output: string): boolean {
    const number = /task number (\d+)/.exec(output)?.[1];
    if (number === undefined) return output.includes(ADDED);
    const isDone = (index: number): boolean => index < this.turns;
    return !isDone(Number(number)) && this.graph.tasks[Number(number)]?.after.every(isDone) === true;
  }
}
