import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { outlookOf } from "./graph/outlook.js";
import { inClaimOrder, readyFor, selectTasks } from "./lookup.js";
import { CALLED_OFF } from "./readiness.js";
import { type Progress, TASK_STATUSES, type Task, type TaskStatus } from "./types.js";
import { viewTasks } from "./view.js";

export async function countByStatus({ db }: Reader): Promise<Record<TaskStatus, number>> {
  const rows = await db
    .selectFrom("tasks")
    .select((eb) => ["status", eb.fn.countAll().as("total")])
    .groupBy("status")
    .execute();
  const counts = Object.fromEntries(TASK_STATUSES.map((status) => [status, 0])) as Record<TaskStatus, number>;
  for (const { status, total } of rows) counts[status] = Number(total);
  return counts;
}

export async function progressOf(reader: Reader): Promise<Progress> {
  const tasks = reader.db.selectFrom("tasks");
  const withStatus = async (status: TaskStatus): Promise<Task[]> =>
    viewTasks(reader, await selectTasks(inClaimOrder(tasks.where("status", "=", status))));
  const open = tasks.where("status", "=", "open");

  const counts = await countByStatus(reader);
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const wanted = total - counts.cancelled;
  const openAndReady = await countRows(readyFor(open, reader.now));
  const deferred = await countRows(
    open.where("hiddenUntil", ">", reader.now).where("hiddenUntil", "<", CALLED_OFF),
  );
  return {
    total,
    counts,
    ready: await countRows(readyFor(tasks, reader.now, undefined)),
    deferred,
    blocked: counts.open - openAndReady - deferred,
    percentDone: wanted === 0 ? 100 : Math.floor((100 * counts.done) / wanted),
    claims: await withStatus("claimed"),
    failed: await withStatus("failed"),
    ...(await outlookOf(reader)),
  };
}
