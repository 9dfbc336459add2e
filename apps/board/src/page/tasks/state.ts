import type { GraphTask } from "@yardmaster/memory-core";

export const STATE_NAMES = {
  done: "Done",
  review: "In review",
  claimed: "In progress",
  ready: "Ready",
  waiting: "Waiting",
  deferred: "Deferred",
  stuck: "Stuck",
  failed: "Failed",
  cancelled: "Cancelled",
};

export type State = keyof typeof STATE_NAMES;

/** The one word that the board has for a task's status and readiness together. */
export function stateOf(task: Pick<GraphTask, "status" | "ready" | "deferred" | "stuck">): State {
  if (task.ready) return "ready";
  if (task.status !== "open") return task.status;
  if (task.stuck) return "stuck";
  return task.deferred ? "deferred" : "waiting";
}

export function isFinished({ status }: GraphTask): boolean {
  return status === "done" || status === "cancelled";
}

/** The tasks that have every word of the query in their id, title, holder, state or labels. */
export function matching(tasks: GraphTask[], query = ""): GraphTask[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (words === null) return tasks;
  return tasks.filter((task) => {
    const state = stateOf(task);
    const text = [task.id, task.title, task.assignee, state, STATE_NAMES[state], ...task.labels]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
