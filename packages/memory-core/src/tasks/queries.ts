import { badInput } from "../input/limits.js";
import { type Limited, rowLimit } from "../input/listing.js";
import { clashFinderForClaim } from "../reservations/holds.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { inClaimOrder, readyFor, requireTask, selectTasks, type TaskQuery, tasksIn } from "./lookup.js";
import { filesObstacle, obstaclesOf } from "./obstacles.js";
import { isReady, UNFINISHED } from "./readiness.js";
import {
  type Explanation,
  TASK_STATUSES,
  type TaskDetail,
  type TaskFilter,
  type TaskList,
  type TaskScope,
} from "./types.js";
import { viewNote, viewTask, viewTasks } from "./view.js";

const NEXT_LIMIT = 20;

async function page(reader: Reader, query: TaskQuery, limit: number): Promise<TaskList> {
  const items = await viewTasks(reader, await selectTasks(inClaimOrder(query).limit(limit)));
  return { items, total: items.length < limit ? items.length : await countRows(query) };
}

/** An agent is not shown what is kept for others; the operator sees all. */
export function nextTasks(session: Session, options: TaskScope & Limited): Promise<TaskList> {
  const { name, source } = session.caller;
  return session.read(async (reader) => {
    const { query } = await tasksIn(reader, options);
    const ready = readyFor(query, reader.now, source === "operator" ? [] : [name]);
    return page(reader, ready, rowLimit(options, NEXT_LIMIT));
  });
}

export function listTasks(session: Session, filter: TaskFilter): Promise<TaskList> {
  return session.read(async (reader) => {
    const unknown = filter.status?.find((status) => !TASK_STATUSES.includes(status));
    if (unknown !== undefined)
      throw badInput(`"${unknown}" is no task status.`, `Use ${TASK_STATUSES.join(", ")}.`);
    const statuses = filter.status?.length
      ? filter.status
      : filter.all || filter.archived
        ? undefined
        : UNFINISHED;
    const { assignee } = filter;

    let { query } = await tasksIn(reader, filter);
    if (statuses !== undefined) query = query.where("status", "in", statuses);
    if (!filter.archived) query = query.where("archived", "=", 0);
    if (assignee !== undefined)
      query = query.where((eb) => eb(eb.fn.coalesce("holder", "keptFor"), "=", assignee));
    return page(reader, query, rowLimit(filter));
  });
}

export function explainTask(session: Session, id: string): Promise<Explanation> {
  return session.read(async (reader) => {
    const task = await requireTask(reader, id);
    const ready = isReady(task, reader.now);
    const clashes = ready
      ? await clashFinderForClaim(reader, session.caller.name).clashesWith(task.files)
      : [];
    const obstacles = [
      ...(await obstaclesOf(reader, task)),
      ...clashes.map((clash) => filesObstacle(task, clash)),
    ];
    return { id, status: task.status, ready, obstacles };
  });
}

export function showTask(session: Session, id: string): Promise<TaskDetail> {
  return session.read(async (reader) => {
    const { db } = reader;
    const task = await requireTask(reader, id);
    const children = await inClaimOrder(db.selectFrom("tasks").where("parent", "=", id))
      .select("id")
      .execute();
    const dependents = await db
      .selectFrom("dependencies")
      .select("task")
      .where("dependsOn", "=", id)
      .execute();
    const notes = await db
      .selectFrom("notes")
      .selectAll()
      .where("task", "=", id)
      .orderBy("ordinal")
      .execute();
    const decisions = db.selectFrom("decisions").select(["id", "topic", "decision"]).where("task", "=", id);
    return {
      ...(await viewTask(reader, task)),
      children: children.map((child) => child.id),
      dependents: dependents.map((row) => row.task).sort(),
      notes: notes.map(viewNote),
      decisions: (await decisions.orderBy("ordinal").execute()).map((decision) => ({ ...decision })),
      obstacles: await obstaclesOf(reader, task),
    };
  });
}
