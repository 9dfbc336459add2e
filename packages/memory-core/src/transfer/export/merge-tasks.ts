import { sameValue } from "../../store/record-kind.js";
import { deadlockingLinks } from "../../tasks/graph/deadlock.js";
import { GraphEdit } from "../../tasks/graph/graph-edit.js";
import { allLinks } from "../../tasks/graph/links.js";
import type { Link } from "../../tasks/graph/wait-graph.js";
import { hasLiveClaim } from "../../tasks/readiness.js";
import type { Dependency, TaskRecord, TaskRow } from "../../tasks/records.js";
import { IMPORT } from "../import/tally.js";
import { type Merge, NEWER_HERE, REMOVED_HERE } from "./merge.js";
import { pick } from "./rows.js";
import { NO_LOCAL_OUTCOME, TASK_PARTS, unclaimed } from "./task-parts.js";

/** Brings in tasks and their links. Returns the ids that now mean the same task here as in the export. */
export async function mergeTasks(merge: Merge): Promise<Set<string>> {
  const { tx } = merge;
  const stored = merge.stored<TaskRow>("task");
  const fresh: TaskRecord[] = [];
  const changes = new Map<string, Partial<TaskRecord>>();
  const shared = new Set<string>();
  for (const [id, { row }] of merge.lines<TaskRecord>("task")) {
    const ours = stored.get(id);
    if (ours === undefined && merge.hasHad("task", id)) merge.skip("task", id, REMOVED_HERE);
    else if (ours !== undefined && ours.createdAt !== row.createdAt && ours.title !== row.title)
      merge.skip("task", id, "another task here has the same id");
    else {
      shared.add(id);
      if (ours === row) merge.unchanged++;
      else if (ours !== undefined) changes.set(id, newerParts(merge, ours, unclaimed(row)));
      else fresh.push(merge.isRestore ? row : { ...unclaimed(row) });
      if (row.status === "claimed" && ours === undefined && !merge.isRestore)
        merge.skip("task", id, "its claim holds only where it was granted, so it arrives open");
    }
  }

  const placed = new Map<string, Partial<TaskRecord>>([
    ...changes,
    ...fresh.map((task) => [task.id, task] as const),
  ]);
  const dropParent = (id: string, reason: string): void => {
    (placed.get(id) as Partial<TaskRecord>).parent = stored.get(id)?.parent ?? null;
    merge.skip("task", id, `its parent is left out: ${reason}`);
  };
  const standing = await allLinks(tx);
  const proposed = newDependencies(merge, shared, standing);
  for (const [task, { parent }] of placed) {
    if (parent && shared.has(parent)) proposed.push({ kind: "parent", task, target: parent });
    else if (parent) dropParent(task, `${parent} is not among the tasks`);
  }
  const loops = deadlockingLinks(standing, proposed);
  for (const [{ kind, task, target }, loop] of loops) {
    if (kind === "parent") dropParent(task, `it would deadlock: ${loop}`);
    else merge.skip("dependency", `${task} ${target}`, `it would deadlock: ${loop}`);
  }
  const edges = proposed.filter((link) => link.kind === "dependency" && !loops.has(link));

  const edit = new GraphEdit(tx, IMPORT);
  await edit.add(fresh);
  for (const [id, parts] of changes) {
    const task = stored.get(id) as TaskRow;
    if ((await edit.update(task, parts)) !== task) merge.count("changed", "task");
  }
  await edit.link(edges.map(({ task, target }) => ({ task, dependsOn: target })));
  await edit.finish({ linksChecked: true });
  merge.count("added", "task", fresh.length);
  merge.count("added", "dependency", edges.length);
  return shared;
}

function newerParts(merge: Merge, ours: TaskRow, theirs: TaskRecord): Partial<TaskRecord> {
  const different = Object.values(TASK_PARTS).filter(
    (fields) => !sameValue(pick(unclaimed(ours), fields), pick(theirs, fields)),
  );
  // Being made later, or being claimed, is no newer outcome than having been finished.
  const wasReopened = merge.theirs
    .of("task", ours.id)
    .some(
      ({ before }) => before?.status === ours.status && before.finishedAt === (ours.finishedAt ?? undefined),
    );
  const newer = different.filter(
    (fields) =>
      !hasLiveClaim(ours, merge.tx.now) &&
      merge.isNewerThere("task", ours.id, fields) &&
      (fields !== TASK_PARTS.outcome || theirs.status !== "open" || wasReopened),
  );
  if (different.length === 0) merge.unchanged++;
  if (newer.length < different.length) merge.skip("task", ours.id, NEWER_HERE);
  return { ...(newer.includes(TASK_PARTS.outcome) && NO_LOCAL_OUTCOME), ...pick(theirs, newer.flat()) };
}

function newDependencies(merge: Merge, shared: ReadonlySet<string>, standing: readonly Link[]): Link[] {
  const present = new Set(
    standing.filter(({ kind }) => kind === "dependency").map(({ task, target }) => `${task} ${target}`),
  );
  const links: Link[] = [];
  for (const [id, { row }] of merge.lines<Dependency>("dependency")) {
    const isTargetLeftOut = merge.lines("task").has(row.dependsOn) && !shared.has(row.dependsOn);
    if (present.has(id)) merge.unchanged++;
    else if (merge.hasHad("dependency", id)) merge.skip("dependency", id, REMOVED_HERE);
    else if (!shared.has(row.task) || isTargetLeftOut)
      merge.skip("dependency", id, "one of its tasks is left out");
    else links.push({ kind: "dependency", task: row.task, target: row.dependsOn });
  }
  return links;
}
