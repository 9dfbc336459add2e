import type { Link } from "../../tasks/graph/wait-graph.js";
import type { TaskStatus } from "../../tasks/types.js";
import type { TaskReversal } from "./task-reversal.js";

/** The task graph as it will be if the reversals that are still wanted go ahead. */
export class Forecast {
  /** The links that exist now. */
  readonly present: readonly Link[];
  /** The links that the reversals would bring back. */
  readonly returning: ReadonlySet<Link>;
  readonly #leaving: ReadonlySet<Link>;
  readonly #statuses: ReadonlyMap<string, TaskStatus>;
  readonly #reversals: ReadonlyMap<string, TaskReversal>;

  /** Reversals may later be dropped from the map, and the forecast follows. */
  constructor(
    statuses: ReadonlyMap<string, TaskStatus>,
    links: readonly Link[],
    reversals: ReadonlyMap<string, TaskReversal>,
  ) {
    this.present = links;
    this.returning = new Set([...reversals.values()].flatMap(returningLinks));
    this.#leaving = leavingLinks(links, reversals);
    this.#statuses = statuses;
    this.#reversals = reversals;
  }

  /** Every task that exists now or might come back. */
  tasks(): string[] {
    return [...this.#reversals.keys(), ...this.#statuses.keys()];
  }

  statusNow(id: string): TaskStatus | undefined {
    return this.#statuses.get(id);
  }

  statusAfter(id: string): TaskStatus | undefined {
    return this.#reversals.has(id) ? this.#reversals.get(id)?.target?.status : this.statusNow(id);
  }

  willExist(link: Link): boolean {
    return this.#reversals.has(link.task) ? !this.#leaving.has(link) : !this.returning.has(link);
  }
}

function returningLinks({ id, present, target, dependencies }: TaskReversal): Link[] {
  const links = dependencies.add.map(
    ({ dependsOn }): Link => ({ kind: "dependency", task: id, target: dependsOn }),
  );
  if (target?.parent && target.parent !== present?.parent)
    links.push({ kind: "parent", task: id, target: target.parent });
  return links;
}

function leavingLinks(links: readonly Link[], reversals: ReadonlyMap<string, TaskReversal>): Set<Link> {
  const removed = [...reversals.values()].flatMap(({ dependencies }) => dependencies.remove);
  const pairs = new Set(removed.map(({ task, dependsOn }) => `${task} ${dependsOn}`));
  return new Set(
    links.filter(({ kind, task, target }) =>
      kind === "dependency"
        ? pairs.has(`${task} ${target}`)
        : reversals.has(task) && reversals.get(task)?.target?.parent !== target,
    ),
  );
}
