import type { GraphTask } from "@yardmaster/memory-core";
import { isFinished, type State, stateOf } from "../tasks/state.js";

const MOST_NODES = 150;
/** A long critical path, or a flood of stuck tasks, must leave room for the rest. */
const MOST_OF_A_KIND = 30;
const URGENT: State[] = ["claimed", "failed", "stuck", "review"];

export interface Wishes {
  withFinished: boolean;
  /** The finished parents whose subtasks are shown. */
  unfolded: ReadonlySet<string>;
  criticalPath: string[];
  selected: string | undefined;
}

export interface Choice {
  shown: GraphTask[];
  /** The ids to put where the reader looks first. */
  leading: string[];
  /** How many more there was no room for. */
  leftOut: number;
  /** How many finished subtasks each finished parent has. */
  foldable: Map<string, number>;
}

/** The tasks to draw, in the order given. */
export function chooseTasks(tasks: GraphTask[], wishes: Wishes): Choice {
  const finished = new Set(tasks.filter(isFinished).map(({ id }) => id));
  const foldable = new Map<string, number>();
  const wanted = tasks.filter(({ id, parent }) => {
    if (!finished.has(id)) return true;
    const canFold = parent !== null && finished.has(parent);
    if (canFold) foldable.set(parent, (foldable.get(parent) ?? 0) + 1);
    return id === wishes.selected || (wishes.withFinished && (!canFold || wishes.unfolded.has(parent)));
  });
  const leading = leadingIds(wanted, wishes);
  const kept = mostTelling(wanted, leading);
  const shown = wanted.filter(({ id }) => kept.has(id));
  return { shown, leading, leftOut: wanted.length - shown.length, foldable };
}

/** The ids that the reader looks for first: what is selected or unfolded, under way or in trouble, and critical. */
function leadingIds(tasks: GraphTask[], { selected, unfolded, criticalPath }: Wishes): string[] {
  return [
    ...(selected === undefined ? [] : [selected]),
    ...[...unfolded].reverse(),
    ...URGENT.flatMap((state) =>
      tasks
        .filter((task) => stateOf(task) === state)
        .slice(0, MOST_OF_A_KIND)
        .map(({ id }) => id),
    ),
    ...criticalPath.slice(0, MOST_OF_A_KIND),
  ];
}

/** Spreads along the links from the leading tasks, and then from each other one, so that few chains are cut. */
function mostTelling(tasks: GraphTask[], leading: string[]): Set<string> {
  const neighbours = new Map(tasks.map(({ id }): [string, string[]] => [id, []]));
  for (const { id, dependsOn, parent } of tasks) {
    for (const other of parent === null ? dependsOn : [...dependsOn, parent]) {
      neighbours.get(id)?.push(other);
      neighbours.get(other)?.push(id);
    }
  }
  const kept = new Set<string>();
  const others = [...tasks.filter((task) => !isFinished(task)), ...tasks.filter(isFinished).reverse()];
  for (const seeds of [leading, ...others.map(({ id }) => [id])]) {
    // A set's loop also visits what is added on the way.
    const reached = new Set(seeds);
    for (const id of reached) {
      if (kept.size === MOST_NODES) return kept;
      if (kept.has(id) || !neighbours.has(id)) continue;
      kept.add(id);
      for (const other of neighbours.get(id) ?? []) reached.add(other);
    }
  }
  return kept;
}
