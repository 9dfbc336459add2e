import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Yard, yd } from "./bench.js";

export interface GeneratedTask {
  after: number[];
  parent?: number;
  done?: boolean;
}

/** Says what task `index` of `count` waits for. `random` is seeded. */
export type Shape = (index: number, count: number, random: () => number) => GeneratedTask;

export const SHAPES = {
  /** Two dependencies each, on tasks not far before; one in ten has none. */
  mixed: (index, _, random) => ({
    after: index % 10 === 0 ? [] : [0, 1].map(() => index - 1 - Math.floor(random() * Math.min(index, 200))),
  }),
  independent: () => ({ after: [] }),
  chain: (index) => ({ after: index === 0 ? [] : [index - 1] }),
  /** All wait for the first. */
  fanOut: (index) => ({ after: index === 0 ? [] : [0] }),
  /** The last waits for all. */
  fanIn: (index, count) => ({ after: index < count - 1 ? [] : [...Array(index).keys()] }),
  /** Each is a child of the one before. */
  deepParents: (index) => ({ after: [], parent: index === 0 ? undefined : index - 1 }),
  /** A chain of which only the last hundred are left to do. */
  mostlyDone: (index, count) => ({ after: index === 0 ? [] : [index - 1], done: index < count - 100 }),
} satisfies Record<string, Shape>;

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Writes a graph as a Beads file, and returns its path. */
export function writeGraph(yard: Yard, shape: Shape, count: number): string {
  const random = seededRandom(count);
  const lines = Array.from({ length: count }, (_, index) => {
    const { after, parent, done } = shape(index, count, random);
    const edge = (target: number, type: string): object => ({
      issue_id: `g-${index}`,
      depends_on_id: `g-${target}`,
      type,
    });
    return JSON.stringify({
      id: `g-${index}`,
      title: `Generated task number ${index}`,
      description: "What is to be done, and how to tell that it works. ".repeat(3),
      status: done ? "closed" : "open",
      priority: Math.floor(random() * 5),
      dependencies: [
        ...[...new Set(after)].map((target) => edge(target, "blocks")),
        ...(parent === undefined ? [] : [edge(parent, "parent-child")]),
      ],
    });
  });
  const file = join(yard.cwd, "..", "issues.jsonl");
  writeFileSync(file, `${lines.join("\n")}\n`);
  return file;
}

export function withTasks(yard: Yard, shape: Shape, count: number): Yard {
  yd(yard, ["import", writeGraph(yard, shape, count)]);
  return yard;
}
