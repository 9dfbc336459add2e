import { YardmasterError } from "../errors.js";
import { mention } from "../input/listing.js";
import { covers, parseGlob } from "../reservations/glob.js";
import { type Hold, liveHolds } from "../reservations/holds.js";
import { isCallers } from "../reservations/reserve.js";
import type { Reader } from "../store/engine.js";
import { isFinisher } from "../tasks/holder.js";
import { selectTasks } from "../tasks/lookup.js";
import { TASK, type TaskRecord } from "../tasks/records.js";
import { type Actor, isHeldByOther } from "./actor.js";

async function othersHoldsHere(reader: Reader, { caller, env, workspace }: Actor): Promise<Hold[]> {
  return (await liveHolds(reader)).filter(
    (hold) => hold.workspace === workspace && !isCallers(hold, caller, env),
  );
}

/** Tells which paths another agent in this checkout has reserved. */
export async function reservedByOthers(reader: Reader, actor: Actor): Promise<(path: string) => boolean> {
  const patterns = (await othersHoldsHere(reader, actor)).map(({ glob }) => parseGlob(glob));
  return (path) => patterns.some((pattern) => covers(pattern, path));
}

/** Stops a restore that would take other agents' work in this checkout with it. */
export async function refuseToUndoOthers(reader: Reader, actor: Actor, position: number): Promise<void> {
  const tasks = reader.db.selectFrom("tasks");
  const claimedHere = tasks.where("status", "=", "claimed").where("claimedIn", "=", actor.workspace);
  const holds = await othersHoldsHere(reader, actor);
  const hasFiles = (task: TaskRecord): boolean =>
    holds.some(({ agent, claim }) => (claim ? claim.task === task.id : agent === task.holder));
  const working = (await selectTasks(claimedHere)).filter(
    (task) => isHeldByOther(task, actor, reader.now) && !hasFiles(task),
  );
  if (working.length > 0) {
    throw new YardmasterError(
      "WORKSPACE_BUSY",
      `Others are working in this checkout with no files reserved, so a restore could undo their edits: ${mention(working.map((task) => `${task.holder} on ${task.id}`))}.`,
      "Wait until they finish or reserve their files. `agent-checkpoint diff ID` shows what you would have to change back by hand.",
    );
  }
  if (actor.caller.source === "operator") return;

  const finishedHere = reader.db
    .selectFrom("journal")
    .select("record")
    .where("seq", ">", position)
    .where("workspace", "=", actor.workspace)
    .where("kind", "=", TASK.name)
    .where("action", "=", "done");
  const finished = await selectTasks(tasks.where("id", "in", finishedHere));
  const byOthers = finished.filter(
    (task) => ["done", "review"].includes(task.status) && !isFinisher(task, actor.caller),
  );
  if (byOthers.length > 0) {
    throw new YardmasterError(
      "WORKSPACE_BUSY",
      `Others have finished work in this checkout since that checkpoint: ${mention(byOthers.map((task) => `${task.finishedBy} did ${task.id}`))}.`,
      "Ask the operator to restore it, or change your own edits back: `agent-checkpoint diff ID` shows them.",
    );
  }
}
