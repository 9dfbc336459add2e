import { clashFinderForClaim, filesReserved } from "../../reservations/holds.js";
import type { Transaction } from "../../store/transaction.js";
import { type Gates, hasLiveClaim, OPEN_GATES, UNFINISHED } from "../readiness.js";
import {
  DEPENDENCY,
  type Dependency,
  type DependencyRow,
  NOTE,
  TASK,
  type TaskRecord,
  type TaskRow,
} from "../records.js";
import { refuseDeadlock } from "./deadlock.js";
import { linksAround } from "./links.js";
import { gatesAmong, type Outline, settle } from "./settle.js";
import type { Link } from "./wait-graph.js";

/**
 * Every change to tasks and their links goes through one of these. It notes what each change may
 * affect, and `finish` then refuses a deadlock and updates readiness once for the lot.
 */
export class GraphEdit {
  readonly #unsettled = new Set<string>();
  readonly #newLinks: Link[] = [];
  /** Tasks that became done (true) or stopped being done (false). */
  readonly #doneness = new Map<string, boolean>();

  constructor(
    readonly tx: Transaction,
    private readonly action: string,
  ) {}

  async add(tasks: readonly TaskRecord[]): Promise<void> {
    for (const task of tasks) this.#notice(undefined, task);
    await this.tx.insertAll(TASK, this.action, rowsOf(tasks));
  }

  /**
   * Adds many tasks with their own dependencies, which must close no loop. Their readiness is worked out
   * first, so that each row is written once; only those with links to other tasks are left to `finish`.
   * @param recordOf makes a task's whole record, which is dropped again as soon as it is stored
   */
  async addGraph<Task extends Outline>(
    tasks: readonly Task[],
    dependencies: readonly Dependency[],
    recordOf: (task: Task, index: number) => TaskRecord,
  ): Promise<void> {
    const byId = new Map(tasks.map((task) => [task.id, task]));
    const inner: DependencyRow[] = [];
    const outer: Dependency[] = [];
    for (const { task, dependsOn } of dependencies) {
      const target = byId.get(dependsOn);
      if (target === undefined) outer.push({ task, dependsOn });
      else inner.push({ task, dependsOn, met: target.status === "done" ? 1 : 0 });
    }
    for (const { id, status, parent } of tasks) {
      if (status === "done") this.#doneness.set(id, true);
      if (parent !== null && !byId.has(parent)) this.#unsettled.add(id).add(parent);
    }
    const gates = gatesAmong(byId, inner);
    function* rows(): Iterable<TaskRow> {
      for (const [index, task] of tasks.entries())
        yield Object.assign(recordOf(task, index), gates.get(task) as Gates, { readyAt: null });
    }
    await this.tx.insertAll(TASK, this.action, rows());
    await this.tx.insertAll(DEPENDENCY, this.action, inner);
    await this.link(outer);
  }

  /** Returns the same `task` object if nothing differs. */
  async update(task: TaskRow, changes: Partial<TaskRecord>): Promise<TaskRow> {
    const changed = await this.tx.update<TaskRow>(TASK, this.action, task, changes, {
      updatedAt: this.tx.now,
    });
    // Claiming has checked the files that the task had then.
    if (changed.files !== task.files && hasLiveClaim(changed, this.tx.now)) {
      const clashes = await clashFinderForClaim(this.tx, changed.holder ?? "", changed.token).clashesWith(
        changed.files,
      );
      if (clashes.length > 0) throw filesReserved(clashes);
    }
    this.#notice(task, changed);
    return changed;
  }

  /** Its notes and its own dependencies go with it. Tasks that depend on it stay blocked. */
  async remove(task: TaskRow): Promise<void> {
    const { tx } = this;
    for (const note of await tx.db.selectFrom("notes").selectAll().where("task", "=", task.id).execute()) {
      await tx.remove(NOTE, this.action, note);
    }
    await this.unlink(
      await tx.db.selectFrom("dependencies").selectAll().where("task", "=", task.id).execute(),
    );
    await tx.remove(TASK, this.action, task);
    this.#notice(task, undefined);
  }

  async link(dependencies: readonly Dependency[]): Promise<void> {
    if (dependencies.length === 0) return;
    const { tx } = this;
    const targets = tx.valueSet([...new Set(dependencies.map(({ dependsOn }) => dependsOn))]);
    const found = await tx.db
      .selectFrom("tasks")
      .select(["id", "status"])
      .where("id", "in", targets)
      .execute();
    const done = new Set(found.filter(({ status }) => status === "done").map(({ id }) => id));
    const rows = dependencies.map(({ task, dependsOn }) => ({
      task,
      dependsOn,
      met: done.has(dependsOn) ? 1 : 0,
    }));
    await tx.insertAll(DEPENDENCY, this.action, rows);
    for (const { task, dependsOn } of dependencies) {
      this.#unsettled.add(task);
      this.#newLinks.push({ kind: "dependency", task, target: dependsOn });
    }
  }

  async unlink(dependencies: readonly Dependency[]): Promise<void> {
    for (const { task, dependsOn } of dependencies) {
      await this.tx.remove(DEPENDENCY, this.action, { task, dependsOn, met: 0 });
      this.#unsettled.add(task);
    }
  }

  /**
   * Returns the tasks that became ready.
   * @param linksChecked whether the caller has itself made sure that the new links close no loop
   */
  async finish({ linksChecked = false } = {}): Promise<string[]> {
    const { tx } = this;
    if (this.#newLinks.length > 0 && !linksChecked) refuseDeadlock(await linksAround(tx, this.#newLinks));
    await this.#markDependencies(true);
    await this.#markDependencies(false);
    return settle(tx, [...this.#unsettled]);
  }

  async #markDependencies(done: boolean): Promise<void> {
    const targets = [...this.#doneness].filter(([, isDone]) => isDone === done).map(([id]) => id);
    if (targets.length === 0) return;
    const met = done ? 1 : 0;
    const changed = await this.tx.db
      .updateTable("dependencies")
      .set({ met })
      .where("dependsOn", "in", this.tx.valueSet(targets))
      .where("met", "<>", met)
      .returning("task")
      .execute();
    for (const { task } of changed) this.#unsettled.add(task);
  }

  #notice(before: TaskRecord | undefined, after: TaskRecord | undefined): void {
    const { id } = (before ?? after) as TaskRecord;
    const differs = (aspect: (task: TaskRecord | undefined) => unknown): boolean =>
      aspect(before) !== aspect(after);
    const moved = differs((task) => task?.parent ?? null);

    if (differs((task) => task?.status === "done")) this.#doneness.set(id, after?.status === "done");
    if (moved && after?.parent) this.#newLinks.push({ kind: "parent", task: id, target: after.parent });
    if (
      moved ||
      differs((task) => task?.deferredUntil ?? null) ||
      differs((task) => task?.status === "cancelled")
    ) {
      this.#unsettled.add(id);
    }
    if (moved || differs((task) => task !== undefined && UNFINISHED.includes(task.status))) {
      for (const parent of [before?.parent, after?.parent]) if (parent) this.#unsettled.add(parent);
    }
  }
}

function* rowsOf(tasks: readonly TaskRecord[]): Iterable<TaskRow> {
  for (const task of tasks) yield { ...task, ...OPEN_GATES, readyAt: null };
}
