import type { Reader } from "../../store/engine.js";
import { deadlockingLinks } from "../../tasks/graph/deadlock.js";
import { allLinks } from "../../tasks/graph/links.js";
import { type Link, WaitGraph } from "../../tasks/graph/wait-graph.js";
import type { TaskStatus } from "../../tasks/types.js";
import { type Blocker, blockerFinder, blocks } from "./task-blockers.js";
import { Forecast } from "./task-forecast.js";
import type { TaskReversal } from "./task-reversal.js";

const STARTED: readonly (TaskStatus | undefined)[] = ["claimed", "review", "done"];

/** A rollback in the making, and the tasks whose present state must stand. */
export class Tangle {
  readonly reversals = new Map<string, TaskReversal>();
  /** Tasks that were changed elsewhere, or are kept. Iterating it also visits those kept meanwhile. */
  readonly standing = new Set<string>();
  /** Why each kept task is kept. */
  readonly kept = new Map<string, string>();

  keep(id: string, reason: string): void {
    this.kept.set(id, reason);
    this.reversals.delete(id);
    // Adding it anew puts it back in line for whoever is iterating.
    this.standing.delete(id);
    this.standing.add(id);
  }
}

/** Drops the reversals that would pull the ground from under standing work, or break the graph's rules. */
export async function untangle(reader: Reader, tangle: Tangle): Promise<void> {
  const { reversals, standing } = tangle;
  // With nothing standing, the graph returns to a state that it has been in, which needs no checking.
  if (standing.size === 0 || reversals.size === 0) return;
  const rows = await reader.db.selectFrom("tasks").select(["id", "status"]).execute();
  const statuses = new Map(rows.map(({ id, status }) => [id, status]));
  const forecast = new Forecast(statuses, await allLinks(reader), reversals);
  const graph = new WaitGraph([...forecast.present, ...forecast.returning]);

  for (let before = -1; before !== reversals.size; ) {
    before = reversals.size;
    const blockersOf = blockerFinder(forecast, graph);
    for (const tasks of [standing, forecast.tasks()]) {
      for (const id of tasks) {
        keepLinksWhole(tangle, forecast, graph, id);
        if (STARTED.includes(forecast.statusAfter(id))) keepWorkInOrder(tangle, forecast, id, blockersOf(id));
      }
    }
    if (before === reversals.size) keepOutOfDeadlock(tangle, forecast);
  }
}

/** No task loses its parent, and no standing one a task that it depends on. */
function keepLinksWhole(tangle: Tangle, forecast: Forecast, graph: WaitGraph, id: string): void {
  for (const { link } of graph.waitsOf(graph.startOf(id))) {
    if (link === null || !forecast.willExist(link) || forecast.statusAfter(link.target)) continue;
    const vanishes = forecast.statusNow(link.target) !== undefined;
    if (link.kind === "dependency") {
      if (vanishes && tangle.standing.has(id)) tangle.keep(link.target, `${id} depends on it`);
    } else if (vanishes) tangle.keep(link.target, `${id} is part of it`);
    else if (forecast.returning.has(link)) tangle.keep(id, `its parent ${link.target} is gone`);
  }
}

/** The rollback puts no claimed or finished task above unfinished work that it waits for. */
function keepWorkInOrder(tangle: Tangle, forecast: Forecast, id: string, blockers: readonly Blocker[]): void {
  for (const blocker of blockers) {
    const links = [...blocker.line, blocker.via];
    const parties = [id, blocker.id, ...links.map(({ task }) => task)];
    // Where nothing stands, this is how they were at the checkpoint.
    if (!parties.some((party) => tangle.standing.has(party))) continue;

    if (forecast.statusAfter(id) !== forecast.statusNow(id)) {
      tangle.keep(id, `it now waits for ${blocker.id}`);
      return;
    }
    const returning = links.find((link) => forecast.returning.has(link));
    if (returning) {
      tangle.keep(returning.task, `putting it back would hold up ${id}, which was started since`);
      // The other blockers may have been reached through that task.
      return;
    }
    if (!blocks(blocker.via, forecast.statusNow(blocker.id)))
      tangle.keep(blocker.id, `${id} was started on the strength of it`);
  }
}

function keepOutOfDeadlock(tangle: Tangle, forecast: Forecast): void {
  const willExist = (link: Link): boolean => forecast.willExist(link);
  const loops = deadlockingLinks(
    forecast.present.filter(willExist),
    [...forecast.returning].filter(willExist),
  );
  for (const [link, loop] of loops) tangle.keep(link.task, `putting it back would deadlock: ${loop}`);
}
