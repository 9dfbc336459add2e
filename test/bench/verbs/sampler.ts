import { median } from "../measure.js";
import { milliseconds } from "../report.js";
import type { Case } from "./case.js";
import { type Interface, Library } from "./interfaces.js";
import type { Store } from "./stores.js";

/** A case that takes longer than this a round, its set-up included, gets fewer rounds. */
const ROUND_ALLOWANCE_MS = 120;

/** Times cases in one store. */
export class Sampler {
  readonly library: Library;
  #turns = 0;

  constructor(
    private readonly yard: ReturnType<Store>,
    private readonly rounds: number,
  ) {
    this.library = new Library(yard);
  }

  /** The time as a table's cell. A failure fails the benchmark, but not before the other cases have run. */
  async cell(each: Case, through: Interface = this.library): Promise<string> {
    try {
      return through.has(each) ? milliseconds(await this.#time(each, through)) : "";
    } catch (error) {
      console.error(`${each.name}: ${error}`);
      process.exitCode = 1;
      return "failed";
    }
  }

  /** The median, in milliseconds. The first call only warms up, unless it uses up the allowance. */
  async #time(each: Case, through: Interface): Promise<number> {
    const times: number[] = [];
    let deadline: number | undefined;
    while (times.length <= this.rounds && performance.now() < (deadline ?? Infinity)) {
      // Ids of one length, so that none is a piece of another.
      const turn = { id: `turn-${100_000 + this.#turns++}`, size: this.yard.tasks, cwd: this.yard.cwd };
      await this.library.prepare(each, turn);
      deadline ??= performance.now() + this.rounds * ROUND_ALLOWANCE_MS;
      times.push(await through.time(each, turn));
    }
    return times.length > 2 ? median(times.slice(1)) : Math.min(...times);
  }
}
