import type { Fields } from "../record.js";
import type { Replay, Step } from "../replay.js";
import { keyOf } from "../store.js";
import { isGrant } from "./leases.js";
import { Tally } from "./tally.js";

export function checkOrder({ steps, rows }: Replay): Tally[] {
  const finished = new Tally("no task is done before what it waits for");
  const started = new Tally("no task is claimed before what it waits for");
  const ready = new Tally("a task is held back only by what it waits for");
  const graph = new Graph();

  for (const step of steps) {
    const { kind, seq, record, was, became } = step;
    const story = (): string => `in entry ${seq}, ${record} waited for ${graph.awaitedBy(record)}`;
    const ends =
      kind === "task" &&
      became?.status !== was?.status &&
      ["done", "review"].includes(String(became?.status));
    if (ends) finished.expect(graph.awaitedBy(record).length === 0, story);
    if (isGrant(step)) started.expect(graph.awaitedBy(record).length === 0, story);
    graph.follow(step);
  }
  for (const id of graph.tasks.keys()) {
    const row = rows.get(keyOf("task", id));
    const awaited = graph.awaitedBy(id);
    const isHeldBack = Boolean(row?.waitsOnDependency || row?.waitsOnChild);
    ready.expect(
      isHeldBack === awaited.length > 0,
      () => `${id} waits for [${awaited}], but its row says otherwise`,
    );
  }
  return [finished, started, ready];
}

/** The tasks and their links, as far as the journal has been followed. */
class Graph {
  readonly tasks = new Map<string, Fields>();
  readonly #dependencies = new Map<unknown, Set<string>>();
  readonly #children = new Map<unknown, Set<string>>();

  follow({ kind, record, was, became }: Step): void {
    if (kind === "dependency") {
      if (was) setIn(this.#dependencies, was.task).delete(String(was.dependsOn));
      if (became) setIn(this.#dependencies, became.task).add(String(became.dependsOn));
    }
    if (kind !== "task") return;
    if (was) setIn(this.#children, was.parent).delete(record);
    if (became) setIn(this.#children, became.parent).add(record);
    if (became) this.tasks.set(record, became);
    else this.tasks.delete(record);
  }

  /** Its own and its ancestors' dependencies that are not done, and its children that are not done or cancelled. */
  awaitedBy(id: string): string[] {
    const statusOf = (task: string): string => String(this.tasks.get(task)?.status);
    const lineage = new Set([id]);
    for (const task of lineage) {
      const parent = this.tasks.get(task)?.parent;
      if (parent) lineage.add(String(parent));
    }
    const dependencies = [...lineage].flatMap((task) => [...setIn(this.#dependencies, task)]);
    return [
      ...dependencies.filter((task) => statusOf(task) !== "done"),
      ...[...setIn(this.#children, id)].filter((task) => !["done", "cancelled"].includes(statusOf(task))),
    ];
  }
}

function setIn(sets: Map<unknown, Set<string>>, key: unknown): Set<string> {
  if (!sets.has(key)) sets.set(key, new Set());
  return sets.get(key) as Set<string>;
}
