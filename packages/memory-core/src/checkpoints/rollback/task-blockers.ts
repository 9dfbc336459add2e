import { isFinish, type Link, type Step, type WaitGraph } from "../../tasks/graph/wait-graph.js";
import { UNFINISHED } from "../../tasks/readiness.js";
import type { TaskStatus } from "../../tasks/types.js";
import type { Forecast } from "./task-forecast.js";

export interface Blocker {
  id: string;
  via: Link;
  /** The parent links up to the ancestor whose dependency it is. */
  line: readonly Link[];
}

export function blocks({ kind }: Link, status: TaskStatus | undefined): boolean {
  return kind === "dependency" ? status !== "done" : status !== undefined && UNFINISHED.includes(status);
}

/** Finds the children, dependencies and ancestors' dependencies that will block a task after a rollback. */
export function blockerFinder(forecast: Forecast, graph: WaitGraph): (id: string) => Blocker[] {
  // Remembering where nothing blocks keeps a deep tree from being climbed once for each task.
  const clear = new Set<Step>();
  return (id) => {
    const blockers: Blocker[] = [];
    const line: Link[] = [];
    // A set, as parent links may form a loop until deadlocks have been ruled out.
    const steps = new Set([graph.startOf(id) + 1, graph.startOf(id)]);
    for (const step of steps) {
      if (clear.has(step)) continue;
      let toParent: Link | undefined;
      for (const { on, link } of graph.waitsOf(step)) {
        if (link === null || !forecast.willExist(link)) continue;
        const other = graph.taskOf(on);
        if (!isFinish(on)) toParent = link;
        else if (blocks(link, forecast.statusAfter(other)))
          blockers.push({ id: other, via: link, line: [...line] });
      }
      if (toParent === undefined) continue;
      line.push(toParent);
      steps.add(graph.startOf(toParent.target));
    }
    if (blockers.length === 0) for (const step of steps) clear.add(step);
    return blockers;
  };
}
