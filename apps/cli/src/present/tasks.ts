import type {
  AddedTask,
  ChangedTask,
  Listing,
  Obstacle,
  Reservation,
  Task,
  TaskList,
} from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { type Block, type Cell, type Tone, toned, type View } from "../output/view.js";

const TONES: Record<string, Tone> = {
  ready: "good",
  claimed: "busy",
  lapsed: "bad",
  review: "busy",
  failed: "bad",
  done: "faint",
  cancelled: "faint",
  deferred: "faint",
};

/** The status, with `open` and `claimed` told apart further. */
export function stateOf(task: Task): string {
  if (task.status === "claimed") return task.ready ? "lapsed" : "claimed";
  if (task.status !== "open") return task.status;
  return task.ready ? "ready" : task.deferred ? "deferred" : "blocked";
}

export function stateCell(task: Task): Cell {
  return toned(TONES[stateOf(task)], stateOf(task));
}

export function taskTable({ items }: TaskList, whenEmpty: string): View {
  if (items.length === 0) return [{ aside: whenEmpty }];
  const rows = items.map((task) => [
    task.id,
    stateCell(task),
    `P${task.priority}`,
    task.assignee ?? "",
    task.title,
  ]);
  return [{ columns: ["id", "state", "pri", "assignee", "title"], rows }];
}

/** "Finished t1: Write the docs", and what that set free. */
export function changed(verb: string, task: Task | ChangedTask): View {
  const unblocked = "unblocked" in task ? task.unblocked : [];
  return [
    [`${verb} `, toned("strong", task.id), `: ${task.title}`],
    unblocked.length > 0 && `Unblocked: ${mention(unblocked, 20)}`,
  ];
}

export function ended(verb: string, task: ChangedTask): View {
  if (task.status !== "claimed") return changed(verb, task);
  return [`Recorded for ${task.id}. The runner ends the task once this command exits.`];
}

export function reservationTable({ items }: Listing<Reservation>): View {
  const rows = items.map(({ id, agent, expiresAt, task }) => [id, agent, { time: expiresAt }, task ?? ""]);
  return [{ columns: ["reserved", "by", "ends", "with the claim on"], rows }];
}

export function missingDependencies({ missing }: Pick<AddedTask, "missing">): Block | false {
  return (
    missing.length > 0 && {
      aside: `No such task yet: ${mention(missing)}. It blocks until it is added and done.`,
    }
  );
}

export function obstacleLines(obstacles: readonly Obstacle[]): Block[] {
  return obstacles.map(({ message, wayOut }) => [
    `  ${message}.`,
    toned("faint", wayOut === null ? "" : ` ${wayOut}`),
  ]);
}
