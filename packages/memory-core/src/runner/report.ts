import type { Reader } from "../store/engine.js";
import { outlookOf } from "../tasks/graph/outlook.js";
import { inClaimOrder, tasksIn } from "../tasks/lookup.js";
import type { TaskScope } from "../tasks/types.js";
import type { RunReport } from "./types.js";

/** What is wrong with the tasks within a run's scope, as it ends. */
export async function troubleIn(
  reader: Reader,
  scope: TaskScope,
  givenUp: readonly string[],
): Promise<Pick<RunReport, "failed" | "stuck" | "putBack">> {
  const { query } = await tasksIn(reader, scope);
  const failed = await inClaimOrder(query.where("status", "=", "failed"))
    .select(["id", "title", "result"])
    .execute();
  const { stuck } = await outlookOf(reader);
  const among = async (ids: readonly string[], tasks = query): Promise<Set<string>> =>
    new Set((await tasks.select("id").where("id", "in", reader.valueSet(ids)).execute()).map(({ id }) => id));
  const inScope = await among(stuck.map(({ id }) => id));
  return {
    failed: failed.map(({ id, title, result }) => ({ id, title, cause: result })),
    stuck: stuck.filter(({ id }) => inScope.has(id)),
    putBack: [...(await among(givenUp, query.where("readyAt", "<=", reader.now)))],
  };
}

/** Whether others' work could still give a run something to do: a task in its scope is neither put off nor stuck. */
export async function hasWorkAhead(
  reader: Reader,
  scope: TaskScope,
  givenUp: readonly string[],
): Promise<boolean> {
  const { query } = await tasksIn(reader, scope);
  const { stuck } = await outlookOf(reader);
  const task = await query
    .select("id")
    .where("status", "in", ["open", "claimed"])
    .where("hiddenUntil", "<=", reader.now)
    .where("id", "not in", reader.valueSet([...givenUp, ...stuck.map(({ id }) => id)]))
    .limit(1)
    .executeTakeFirst();
  return task !== undefined;
}
