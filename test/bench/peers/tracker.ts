import { readFileSync } from "node:fs";
import type { Yard } from "../bench.js";
import { SHAPES, writeGraph } from "../shapes.js";

/** A task of the graph that every tracker is given. It is known by its index, and waits only for earlier ones. */
export interface PlainTask {
  title: string;
  description: string;
  priority: "high" | "medium" | "low";
  after: number[];
}

export interface Graph {
  /** The same tasks as a Beads file. */
  file: string;
  tasks: PlainTask[];
}

/** One tool with the graph loaded: the arguments for each verb, and ways to see what they did. */
export interface Tracker {
  yard: Yard;
  /** The program, and the arguments that come before a verb's. */
  command: [string, ...string[]];
  add(title: string): string[];
  next(): string[];
  claim(index: number): string[];
  done(index: number): string[];
  decide?(title: string): string[];
  stateOf(index: number): "claimed" | "done" | undefined;
  /** Whether a task or a decision has this title. */
  holds(title: string): boolean;
}

export interface Tool {
  name: string;
  load(yard: Yard, graph: Graph): Tracker;
}

interface BeadsIssue {
  title: string;
  description: string;
  priority: number;
  dependencies: { depends_on_id: string }[];
}

export function generateGraph(yard: Yard, size: number): Graph {
  const file = writeGraph(yard, SHAPES.mixed, size);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const tasks = lines.map((line): PlainTask => {
    const { title, description, priority, dependencies }: BeadsIssue = JSON.parse(line);
    return {
      title,
      description,
      priority: priority < 2 ? "high" : priority === 2 ? "medium" : "low",
      after: dependencies.map(({ depends_on_id: id }) => Number(id.slice("g-".length))),
    };
  });
  return { file, tasks };
}
