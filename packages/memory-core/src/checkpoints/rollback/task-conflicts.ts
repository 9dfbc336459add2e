import type { Transaction } from "../../store/transaction.js";
import { deadlockingLinks } from "../../tasks/graph/deadlock.js";
import { allLinks } from "../../tasks/graph/links.js";
import { type Link, WaitGraph } from "../../tasks/graph/wait-graph.js";
import { UNFINISHED } from "../../tasks/readiness.js";
import type { TaskStatus } from "../../tasks/types.js";
import type { TaskReversal } from "./task-reversal.js";

const STARTED: readonly (TaskStatus | undefined)[] = ["claimed", "review", "done"];

/** A rollback in the making, and the tasks whose present state must stand. */
export interface Tangle {
  reversals: Map<string, TaskReversal>;
  /** Tasks that were changed elsewhere, or are kept. Iterating it also visits those added meanwhile. */
  standing: Set<string>;
  /** Drops a task's reversal, and adds the task to `standing`. */
  keep(id: string, reason: string): void;
}

/** Drops the reversals that would pull the ground from under standing work, or break the graph's rules. */
export async function untangle(tx: Transaction, tangle: Tangle): Promise<void> {
  const links = await allLinks(tx);
  const rows = await tx.db.selectFrom("tasks").select(["id", "status"]).execute();
  const statuses = new Map(rows.map(({ id, status }) => [id, status]));
  for (let before = -1; before !== tangle.reversals.size; ) {
    before = tangle.reversals.size;
    keepWhatIsNeeded(tangle, links, statuses);
    keepWhatNoLongerFits(tangle, links, statuses);
  }
}

type Statuses = ReadonlyMap<string, TaskStatus>;

function statusAfter({ reversals }: Tangle, statuses: Statuses, id: string): TaskStatus | undefined {
  return reversals.has(id) ? reversals.get(id)?.target?.status : statuses.get(id);
}

function keepWhatIsNeeded(tangle: Tangle, links: readonly Link[], statuses: Statuses): void {
  const { reversals, standing } = tangle;
  const graph = new WaitGraph(links);
  for (const id of standing) {
    const ownLinks = graph.waitsOf(graph.startOf(id)).flatMap(({ link }) => link ?? []);
    for (const link of ownLinks) {
      const vanishes = reversals.has(link.target) && statusAfter(tangle, statuses, link.target) === undefined;
      if (vanishes && !isReversed(reversals, link)) tangle.keep(link.target, `${id} depends on it`);
    }
    if (!STARTED.includes(statusAfter(tangle, statuses, id))) continue;
    for (const needed of graph.awaitedBy(id)) {
      const { present, target } = reversals.get(needed) ?? {};
      if (present === undefined || UNFINISHED.includes(present.status) || present.status === target?.status)
        continue;
      tangle.keep(needed, `${id} was started on the strength of it`);
    }
  }
}

function isReversed(reversals: Tangle["reversals"], { kind, task, target }: Link): boolean {
  const reversal = reversals.get(task);
  if (reversal === undefined) return false;
  if (kind === "parent") return reversal.target?.parent !== target;
  return reversal.dependencies.remove.some(({ dependsOn }) => dependsOn === target);
}

function keepWhatNoLongerFits(tangle: Tangle, links: readonly Link[], statuses: Statuses): void {
  const { reversals, standing } = tangle;
  const lasting = links.filter((link) => !isReversed(reversals, link));
  const returning = [...reversals.values()].flatMap(({ id, present, target, dependencies }): Link[] => [
    ...(target?.parent && target.parent !== present?.parent
      ? [{ kind: "parent" as const, task: id, target: target.parent }]
      : []),
    ...dependencies.add.map(({ dependsOn }) => ({
      kind: "dependency" as const,
      task: id,
      target: dependsOn,
    })),
  ]);
  const loops = deadlockingLinks(lasting, returning);
  for (const [link, loop] of loops) tangle.keep(link.task, `putting it back would deadlock: ${loop}`);
  if (loops.size > 0) return;

  for (const { kind, task, target } of [...returning, ...lasting]) {
    if (kind !== "parent" || statusAfter(tangle, statuses, target) !== undefined) continue;
    if (reversals.has(target)) tangle.keep(target, `${task} is part of it`);
    else tangle.keep(task, `its parent ${target} is gone`);
  }
  const graph = new WaitGraph([...lasting, ...returning]);
  for (const { id, present, target } of reversals.values()) {
    if (target?.status !== "done" || present?.status === "done") continue;
    const isOpen = (other: string): boolean =>
      UNFINISHED.includes(statusAfter(tangle, statuses, other) ?? "open");
    const blocker = graph.awaitedBy(id).find((other) => standing.has(other) && isOpen(other));
    if (blocker !== undefined) tangle.keep(id, `it now waits for ${blocker}`);
  }
}
