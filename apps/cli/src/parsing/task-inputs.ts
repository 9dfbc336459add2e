import type { TaskFields } from "@yardmaster/memory-core";
import { argument, count, names, text, value, values } from "./inputs.js";

export const taskId = argument("The task's id.");

export const proofFlags = {
  token: value("TOKEN", "The claim's token. YD_CLAIM stands in for it when the task is YD_TASK."),
};

export const leaseFlag = value("DURATION", "How long the claim lasts unless renewed, such as 90s or 2h.");

export const scopeFlags = {
  label: value("LABEL", "Only tasks with this label."),
  parent: value("ID", "Only tasks below this one."),
};

export const fieldFlags = {
  body: text(value("TEXT", "The details.")),
  priority: count("0-4", "0 goes first. New tasks have 2."),
  parent: value("ID", "The task that this one is part of."),
  label: names("LABEL", "A label. Repeat it, or use commas, for more.", ["labels"]),
  files: values("GLOB", "Files that the task will change. Repeat it for more."),
};

export function fieldsOf(flags: Omit<TaskFields, "labels"> & { label?: string[] }): TaskFields {
  const { title, body, priority, parent, label, files } = flags;
  return { title, body, priority, parent, labels: label, files };
}
