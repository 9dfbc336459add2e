import { type Expression, type SelectQueryBuilder, sql } from "kysely";
import { YardmasterError } from "../errors.js";
import { didYouMean } from "../input/near-misses.js";
import { requireText } from "../input/text.js";
import type { Reader } from "../store/engine.js";
import { decode } from "../store/record-kind.js";
import type { Tables } from "../store/tables.js";
import { TASK, type TaskRow } from "./records.js";
import type { TaskScope } from "./types.js";

export type TaskQuery = SelectQueryBuilder<Tables, "tasks", object>;

/** Suggestions are drawn from this many ids on each side of the unknown one, and from as many of the latest changes. */
const SUGGESTION_POOL = 300;

export async function selectTasks(query: TaskQuery): Promise<TaskRow[]> {
  return (await query.selectAll().execute()).map((row) => decode(TASK, row));
}

export async function findTask({ db }: Reader, id: string): Promise<TaskRow | undefined> {
  return (await selectTasks(db.selectFrom("tasks").where("id", "=", id)))[0];
}

export async function findTasks(reader: Reader, ids: readonly string[]): Promise<Map<string, TaskRow>> {
  const tasks = await selectTasks(reader.db.selectFrom("tasks").where("id", "in", reader.valueSet(ids)));
  return new Map(tasks.map((task) => [task.id, task]));
}

/** Those of `ids` that name no task. */
export async function missingTasks(reader: Reader, ids: readonly string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await reader.db
    .selectFrom("tasks")
    .select("id")
    .where("id", "in", reader.valueSet(ids))
    .execute();
  const present = new Set(rows.map((row) => row.id));
  return [...new Set(ids)].filter((id) => !present.has(id));
}

export async function requireTask(reader: Reader, id: string): Promise<TaskRow> {
  const task = await findTask(reader, id);
  if (task !== undefined) return task;
  requireText("task id", id);

  const ids = reader.db.selectFrom("tasks").select("id").limit(SUGGESTION_POOL);
  const latest = reader.db
    .selectFrom("journal")
    .select("record")
    .orderBy("seq", "desc")
    .limit(SUGGESTION_POOL);
  const pool = [
    ...(await ids.where("id", ">", id).orderBy("id").execute()),
    ...(await ids.where("id", "<", id).orderBy("id", "desc").execute()),
    ...(await ids.where("id", "in", latest).orderBy("ordinal", "desc").execute()),
  ];
  throw new YardmasterError(
    "NOT_FOUND",
    `There is no task ${id}.`,
    await didYouMean(
      id,
      [...new Set(pool.map((row) => row.id))],
      "`agent-tasks list --all` shows every task.",
    ),
  );
}

/** The ids of all that lies below these tasks. */
export function descendantsOf(reader: Reader, ids: readonly string[]): Expression<string> {
  return sql<string>`(with recursive below (id) as (
    select id from tasks where parent in ${reader.valueSet(ids)}
    union select tasks.id from below join tasks on tasks.parent = below.id
  ) select id from below)`;
}

/** The ids of a task and all that lies above it. */
export function lineOf({ id, parent }: Pick<TaskRow, "id" | "parent">): Expression<string> {
  if (parent === null) return sql<string>`(${id})`;
  return sql<string>`(with recursive line (id, parent) as (
    select id, parent from tasks where id = ${id}
    union select tasks.id, tasks.parent from line join tasks on tasks.id = line.parent
  ) select id from line)`;
}

/** Wrapped in an object: Kysely refuses to be the value of a promise. */
export async function tasksIn(reader: Reader, { label, parent }: TaskScope): Promise<{ query: TaskQuery }> {
  let query: TaskQuery = reader.db.selectFrom("tasks");
  if (label !== undefined) query = query.where(reader.listHas("labels", label));
  if (parent !== undefined) {
    await requireTask(reader, parent);
    query = query.where("id", "in", descendantsOf(reader, [parent]));
  }
  return { query };
}

/** Priority, then age. */
export function inClaimOrder(query: TaskQuery): TaskQuery {
  return query.orderBy("priority").orderBy("createdAt").orderBy("ordinal");
}

/** The ready tasks, less the open ones that are kept for someone other than `agents`, if any are given. */
export function readyFor(query: TaskQuery, now: number, agents: readonly string[] = []): TaskQuery {
  const ready = query.where("readyAt", "<=", now);
  if (agents.length === 0) return ready;
  return ready.where((eb) =>
    eb.or([eb("keptFor", "is", null), eb("keptFor", "in", agents), eb("status", "=", "claimed")]),
  );
}

/** Each task's dependencies, sorted. */
export async function dependenciesOf(reader: Reader, ids: readonly string[]): Promise<Map<string, string[]>> {
  const rows = await reader.db
    .selectFrom("dependencies")
    .select(["task", "dependsOn"])
    .where("task", "in", reader.valueSet(ids))
    .execute();
  const byTask = new Map<string, string[]>(ids.map((id) => [id, []]));
  for (const { task, dependsOn } of rows) byTask.get(task)?.push(dependsOn);
  for (const dependencies of byTask.values()) dependencies.sort();
  return byTask;
}
