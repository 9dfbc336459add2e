import type { Transaction } from "../../store/transaction.js";
import { newTask } from "../../tasks/fields.js";
import { GraphEdit } from "../../tasks/graph/graph-edit.js";
import type { Outline } from "../../tasks/graph/settle.js";
import type { Link } from "../../tasks/graph/wait-graph.js";
import { requireTask } from "../../tasks/lookup.js";
import type { Dependency, TaskRecord } from "../../tasks/records.js";
import type { ImportOptions } from "../types.js";
import type { CheckedBundle, ImportedTask } from "./check.js";
import type { Past } from "./pasts.js";
import { IMPORT, REASONS, type Tally } from "./tally.js";
import { type Identity, identify, isStoredAs } from "./task-identity.js";
import { type Followed, planLinks } from "./task-links.js";

/** The fields that follow the source. Links are compared apart. */
const CONTENT = [
  "title",
  "body",
  "status",
  "priority",
  "labels",
  "files",
  "deferredUntil",
  "keptFor",
  "result",
  "finishedAt",
] as const;
const PROGRESS_STEP = 10_000;

/** Returns what each of the source's ids stands for here. */
export async function importTasks(
  tx: Transaction,
  bundle: CheckedBundle,
  tally: Tally,
  onProgress: ImportOptions["onProgress"],
): Promise<Map<string, Identity>> {
  const targets = new Map<string, Identity>();
  if (bundle.tasks.length === 0) return targets;
  const identities = await identify(tx, bundle, [
    ...CONTENT,
    "parent",
    "createdBy",
    "createdAt",
    "updatedAt",
  ]);
  for (const task of bundle.tasks.toReversed()) targets.set(task.id, identities.get(task) as Identity);

  const followed = new Map<string, Followed>();
  for (const source of bundle.tasks) {
    const identity = identities.get(source) as Identity;
    const { id, past } = identity;
    // Of tasks that share an id, a link means the latest before it, or else the first.
    targets.set(source.id, identity);
    const reason = past && whyKept(source, past);
    if (!reason) followed.set(id, { id, past, source, links: linksOf(id, source, targets, tally) });
    else if (differs(tx, source, past)) tally.leaveOut("task", id, reason, source);
    else tally.known();
  }

  const { parents, added, dropped } = await planLinks(tx, followed, tally);
  const edit = new GraphEdit(tx, IMPORT);
  const fresh: (Outline & { source: ImportedTask })[] = [];
  for (const { id, past, source } of followed.values()) {
    const parent = parents.get(id) ?? null;
    if (past === undefined) {
      const { status = "open", deferredUntil = null } = source.fields;
      fresh.push({ id, parent, status, deferredUntil, source });
      tally.arrivedAs(source.id, id);
    } else if (parent !== past.imported.parent || isRedated(source, past) || differs(tx, source, past)) {
      const content = { ...contentOf(tx, source), parent, updatedAt: source.fields.updatedAt };
      await edit.update(await requireTask(tx, id), content);
      tally.count("changed", "tasks");
    } else tally.known();
  }
  const isOfFresh = ({ task }: Dependency): boolean => followed.get(task)?.past === undefined;
  await edit.addGraph(fresh, added.filter(isOfFresh), ({ id, parent, source }, index) => {
    if (index > 0 && index % PROGRESS_STEP === 0) onProgress?.(index, fresh.length);
    const task = newTask(tx, id, source.fields, index);
    task.parent = parent;
    task.createdBy = bundle.format;
    task.discoveredFrom &&= targets.get(task.discoveredFrom)?.id ?? null;
    return task;
  });
  await edit.unlink(dropped);
  await edit.link(added.filter((dependency) => !isOfFresh(dependency)));
  await edit.finish({ linksChecked: true });
  tally.count("added", "tasks", fresh.length);
  tally.count("added", "dependencies", added.length);
  tally.count("changed", "dependencies", dropped.length);
  return targets;
}

/** Why the task stays as it is here, whatever the source says. */
function whyKept(
  { fields }: ImportedTask,
  { imported, importedAt, touched, removed }: Past,
): string | undefined {
  if (removed) return REASONS.removed;
  if (touched) return REASONS.touched;
  // Where the source gave no time, the import's own was stored.
  const wasDated = imported.updatedAt !== importedAt;
  return wasDated && (fields.updatedAt ?? 0) < (imported.updatedAt as number) ? REASONS.older : undefined;
}

/** The time is kept even when only links changed, as it tells an older copy of the source from a newer. */
function isRedated({ fields }: ImportedTask, { imported }: Past): boolean {
  return fields.updatedAt !== undefined && fields.updatedAt !== imported.updatedAt;
}

function contentOf(tx: Transaction, { id, fields }: ImportedTask): Partial<TaskRecord> {
  const task = newTask(tx, id, fields);
  return Object.fromEntries(CONTENT.map((field) => [field, task[field]]));
}

function differs(tx: Transaction, source: ImportedTask, { imported }: Past): boolean {
  const task = newTask(tx, source.id, source.fields);
  return CONTENT.some((field) => !isStoredAs(task[field], imported[field]));
}

/** Reports those that lead nowhere. */
function linksOf(
  task: string,
  source: ImportedTask,
  targets: ReadonlyMap<string, Identity>,
  tally: Tally,
): Link[] {
  const links: Link[] = [];
  const add = (kind: Link["kind"], named: string): void => {
    const target = targets.get(named);
    if (target !== undefined && !target.past?.removed) links.push({ kind, task, target: target.id });
    else
      tally.leaveOut(
        "edge",
        `${task} -> ${named}`,
        target ? `${named} was removed` : "the target is not in the source",
        source,
      );
  };
  if (source.fields.parent) add("parent", source.fields.parent);
  for (const named of source.dependsOn ?? []) add("dependency", named);
  return links;
}
