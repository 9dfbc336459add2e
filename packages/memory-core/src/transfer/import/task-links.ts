import type { Transaction } from "../../store/transaction.js";
import { deadlockingLinks } from "../../tasks/graph/deadlock.js";
import { allLinks } from "../../tasks/graph/links.js";
import type { Link } from "../../tasks/graph/wait-graph.js";
import { DEPENDENCY, type Dependency } from "../../tasks/records.js";
import type { ImportedTask } from "./check.js";
import { pastsOf } from "./pasts.js";
import type { Tally } from "./tally.js";
import type { Identity } from "./task-identity.js";

/** A task that the source still has the say over, with the links that it gives it. */
export interface Followed extends Identity {
  source: ImportedTask;
  links: Link[];
}

export interface LinkPlan {
  /** The parent of each followed task that is to have one. */
  parents: Map<string, string>;
  added: Dependency[];
  dropped: Dependency[];
}

function keyOf({ task, target }: Link): string {
  return `${task} ${target}`;
}

function asDependency({ task, target }: Link): Dependency {
  return { task, dependsOn: target };
}

/** The source's links, less those that would deadlock. A dependency that was added or removed here stays so. */
export async function planLinks(
  tx: Transaction,
  tasks: ReadonlyMap<string, Followed>,
  tally: Tally,
): Promise<LinkPlan> {
  const stored = await allLinks(tx);
  const isDependency = ({ kind }: Link): boolean => kind === "dependency";
  const wanted = [...tasks.values()].flatMap(({ links }) => links);
  const ofKnownTask = (link: Link): boolean => isDependency(link) && tasks.get(link.task)?.past !== undefined;
  const had = new Set(stored.filter(ofKnownTask).map(keyOf));
  const wants = new Set(wanted.filter(ofKnownTask).map(keyOf));
  const differing = [...had, ...wants].filter((key) => had.has(key) !== wants.has(key));
  const pasts = await pastsOf(tx, DEPENDENCY.name, differing);
  const isTouched = (link: Link): boolean => pasts.get(keyOf(link))?.touched === true;

  const dropped = new Set(
    stored.filter((link) => ofKnownTask(link) && !wants.has(keyOf(link)) && !isTouched(link)),
  );
  const standing = stored.filter((link) => (isDependency(link) ? !dropped.has(link) : !tasks.has(link.task)));
  const proposed = wanted.filter((link) => !(ofKnownTask(link) && (had.has(keyOf(link)) || isTouched(link))));
  const loops = deadlockingLinks(standing, proposed);
  for (const [link, loop] of loops) {
    const { source } = tasks.get(link.task) as Followed;
    tally.leaveOut("edge", `${link.task} -> ${link.target}`, `it would deadlock: ${loop}`, source);
  }
  const workable = proposed.filter((link) => !loops.has(link));
  return {
    parents: new Map(
      workable.filter((link) => !isDependency(link)).map(({ task, target }) => [task, target]),
    ),
    added: workable.filter(isDependency).map(asDependency),
    dropped: [...dropped].map(asDependency),
  };
}
