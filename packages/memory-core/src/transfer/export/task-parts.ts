import { NO_CLAIM, type TaskRecord } from "../../tasks/records.js";

/** The parts of a task that are merged one by one. The fields of a part only make sense together. */
export const TASK_PARTS = {
  title: ["title"],
  outcome: ["status", "result", "feedback", "finishedBy", "finishedAt", "branch", "commit", "approvedBy"],
  priority: ["priority"],
  parent: ["parent"],
  labels: ["labels"],
  files: ["files"],
  deferredUntil: ["deferredUntil"],
  keptFor: ["keptFor"],
  body: ["body"],
} as const satisfies Record<string, readonly (keyof TaskRecord)[]>;

/** What goes when another memory's outcome takes the place of this one's. */
export const NO_LOCAL_OUTCOME = { ...NO_CLAIM, finishedIn: null, archived: 0 };

/** A claim holds only in the memory that granted it. */
export function unclaimed<Task extends TaskRecord>(task: Task): Task {
  return task.status === "claimed" ? { ...task, ...NO_CLAIM, status: "open" } : task;
}
