import type { Expression } from "kysely";
import type { Transaction } from "../../store/transaction.js";
import { descendantsOf } from "../lookup.js";
import {
  type Gates,
  gatesOf,
  type InheritedGates,
  isReady,
  OPEN_GATES,
  readyAt,
  UNFINISHED,
} from "../readiness.js";
import type { DependencyRow, TaskRecord } from "../records.js";
import type { TaskStatus } from "../types.js";

interface Facts extends Gates {
  id: string;
  parent: string | null;
  status: TaskStatus;
  deferredUntil: number | null;
  leaseExpiresAt: number | null;
  readyAt: number | null;
  hasUnmetDependency: boolean | number;
  hasUnfinishedChild: boolean | number;
  hasChild: boolean | number;
  parentWaits: number | null;
  parentHiddenUntil: number | null;
}

/**
 * Brings the stored readiness of these tasks up to date, and that of their descendants where they
 * inherit a change. Returns the tasks that became ready.
 */
export async function settle(tx: Transaction, ids: readonly string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const tasks = new Map((await factsOf(tx, tx.valueSet(ids))).map((task) => [task.id, task]));
  const handingDown = [...tasks.values()].filter((task) => {
    const gates = gatesUnder(task, storedParent(task));
    return (
      task.hasChild &&
      (gates.waitsOnDependency !== task.waitsOnDependency || gates.hiddenUntil !== task.hiddenUntil)
    );
  });
  if (handingDown.length > 0) {
    const below = descendantsOf(
      tx,
      handingDown.map((task) => task.id),
    );
    for (const task of await factsOf(tx, below)) tasks.set(task.id, task);
  }

  const becameReady: string[] = [];
  const byOutcome = new Map<string, { columns: Gates & { readyAt: number | null }; ids: string[] }>();
  for (const [task, gates] of gatesFromTheTop(tasks, (each, parent) =>
    gatesUnder(each, parent ?? storedParent(each)),
  )) {
    const columns = {
      ...gates,
      readyAt: readyAt({ ...gates, status: task.status, leaseExpiresAt: task.leaseExpiresAt }),
    };
    const outcome = summary(columns);
    if (outcome === summary(task)) continue;
    if (isReady(columns, tx.now) && !isReady(task, tx.now)) becameReady.push(task.id);
    const group = byOutcome.get(outcome) ?? { columns, ids: [] };
    byOutcome.set(outcome, group);
    group.ids.push(task.id);
  }
  for (const group of byOutcome.values()) {
    await tx.db.updateTable("tasks").set(group.columns).where("id", "in", tx.valueSet(group.ids)).execute();
  }
  return becameReady;
}

/** What a task's readiness follows from, its dependencies apart. */
export type Outline = Pick<TaskRecord, "id" | "parent" | "status" | "deferredUntil">;

/** The gates of tasks that are not stored yet, going by their links to each other alone. */
export function gatesAmong(
  tasks: ReadonlyMap<string, Outline>,
  dependencies: readonly DependencyRow[],
): Map<Outline, Gates> {
  const waiting = new Set<string>();
  const heldUp = new Set<string | null>();
  for (const { task, met } of dependencies) if (met === 0) waiting.add(task);
  for (const { status, parent } of tasks.values()) if (UNFINISHED.includes(status)) heldUp.add(parent);
  return gatesFromTheTop(tasks, ({ id, status, deferredUntil }, parent = OPEN_GATES) =>
    gatesOf(
      { status, deferredUntil, hasUnmetDependency: waiting.has(id), hasUnfinishedChild: heldUp.has(id) },
      parent,
    ),
  );
}

function summary(task: Gates & { readyAt: number | null }): string {
  return `${task.waitsOnDependency} ${task.waitsOnChild} ${task.hiddenUntil} ${task.readyAt}`;
}

function storedParent(task: Facts): InheritedGates {
  if (task.parentWaits === null || task.parentHiddenUntil === null) return OPEN_GATES;
  return { waitsOnDependency: task.parentWaits, hiddenUntil: task.parentHiddenUntil };
}

function gatesUnder(task: Facts, parent: InheritedGates): Gates {
  return gatesOf(
    {
      status: task.status,
      deferredUntil: task.deferredUntil,
      hasUnmetDependency: Boolean(task.hasUnmetDependency),
      hasUnfinishedChild: Boolean(task.hasUnfinishedChild),
    },
    parent,
  );
}

/** Works out parents before their children, without recursion. */
function gatesFromTheTop<Task extends { parent: string | null }>(
  tasks: ReadonlyMap<string, Task>,
  workOut: (task: Task, parent: Gates | undefined) => Gates,
): Map<Task, Gates> {
  const settled = new Map<Task, Gates>();
  const parentOf = (task: Task): Task | undefined =>
    task.parent === null ? undefined : tasks.get(task.parent);
  for (const first of tasks.values()) {
    const line: Task[] = [];
    for (let task: Task | undefined = first; task && !settled.has(task); task = parentOf(task))
      line.push(task);
    for (const task of line.reverse()) {
      const parent = parentOf(task);
      settled.set(task, workOut(task, parent && settled.get(parent)));
    }
  }
  return settled;
}

function factsOf({ db }: Transaction, ids: Expression<string>): Promise<Facts[]> {
  return db
    .selectFrom("tasks as task")
    .leftJoin("tasks as above", "above.id", "task.parent")
    .where("task.id", "in", ids)
    .select((eb) => {
      const children = eb
        .selectFrom("tasks as child")
        .select("child.status")
        .whereRef("child.parent", "=", "task.id");
      const unmet = eb
        .selectFrom("dependencies")
        .select("dependencies.task")
        .whereRef("dependencies.task", "=", "task.id")
        .where("met", "=", eb.lit(0));
      return [
        "task.id",
        "task.parent",
        "task.status",
        "task.deferredUntil",
        "task.leaseExpiresAt",
        "task.waitsOnDependency",
        "task.waitsOnChild",
        "task.hiddenUntil",
        "task.readyAt",
        "above.waitsOnDependency as parentWaits",
        "above.hiddenUntil as parentHiddenUntil",
        eb.exists(unmet).as("hasUnmetDependency"),
        eb.exists(children).as("hasChild"),
        eb.exists(children.where("child.status", "in", UNFINISHED)).as("hasUnfinishedChild"),
      ];
    })
    .execute();
}
