import { badInput } from "../input/limits.js";
import { checkName, checkNames, requireText } from "../input/text.js";
import type { Transaction } from "../store/transaction.js";
import { NO_CLAIM, NOT_FINISHED, type TaskRecord } from "./records.js";
import type { TaskFields } from "./types.js";

const DEFAULT_PRIORITY = 2;
const LOWEST_PRIORITY = 4;

export function checkTaskId(id: string): string {
  if (/\s/.test(checkName("task id", id))) {
    throw badInput(
      `The task id "${id}" has white space in it.`,
      'An id is one word. To have one made, give only the title, in quotes: agent-tasks add "Fix the login".',
    );
  }
  if (id.startsWith("-"))
    throw badInput(`The task id "${id}" starts with a dash.`, "Flags start with two dashes.");
  return id;
}

/** An empty id means no dependency, as a script's unset variable gives one. */
export function checkDependencyIds(ids: readonly string[]): string[] {
  return [...new Set(ids)].filter((id) => id !== "").map(checkTaskId);
}

function checkPriority(priority: number): number {
  if (Number.isInteger(priority) && priority >= 0 && priority <= LOWEST_PRIORITY) return priority;
  throw badInput(`The priority ${priority} is out of range.`, `Use 0 (first) to ${LOWEST_PRIORITY} (last).`);
}

/**
 * The given fields as they are stored; those not given are absent.
 * @param placeGlob makes a glob relative to the workspace top
 */
export function checkFields(fields: TaskFields, placeGlob: (glob: string) => string): Partial<TaskRecord> {
  const checked: Partial<TaskRecord> = {};
  if (fields.title !== undefined) checked.title = requireText("title", fields.title);
  if (fields.body !== undefined) checked.body = fields.body;
  if (fields.priority !== undefined) checked.priority = checkPriority(fields.priority);
  if (fields.parent !== undefined) checked.parent = fields.parent || null;
  if (fields.labels !== undefined) checked.labels = checkNames("label", fields.labels);
  if (fields.files !== undefined) checked.files = [...new Set(fields.files.filter(Boolean).map(placeGlob))];
  return checked;
}

/** @param index the task's place among those that this transaction adds together */
export function newTask(tx: Transaction, id: string, fields: Partial<TaskRecord>, index = 0): TaskRecord {
  return {
    id: checkTaskId(id),
    title: "",
    body: "",
    status: "open",
    priority: DEFAULT_PRIORITY,
    parent: null,
    discoveredFrom: null,
    labels: [],
    files: [],
    deferredUntil: null,
    keptFor: null,
    ...NO_CLAIM,
    displaced: [],
    result: null,
    feedback: null,
    ...NOT_FINISHED,
    createdBy: tx.caller.name,
    createdAt: tx.now,
    ordinal: tx.head + 1 + index,
    updatedAt: tx.now,
    ...fields,
  };
}
