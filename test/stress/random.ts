import { hash } from "node:crypto";

/** The same seed gives the same draws. */
export class Random {
  #draws = 0;

  constructor(private readonly seed: string) {}

  /** From 0, up to but not including 1. */
  fraction(): number {
    return hash("sha1", `${this.seed} ${this.#draws++}`, "buffer").readUInt32BE() / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  weighted<Name extends string>(weights: Record<Name, number>): Name {
    const entries = Object.entries(weights) as [Name, number][];
    let left = this.fraction() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [name, weight] of entries) {
      left -= weight;
      if (left < 0) return name;
    }
    throw new Error("There is nothing to choose from.");
  }
}
