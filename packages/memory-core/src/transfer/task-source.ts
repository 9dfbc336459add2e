import type { TaskRecord as SourceTask } from "@yardmaster/formats";
import { checkText } from "../input/text.js";
import { NEVER } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import { type Place, topOf, workspaceGlob } from "../project/paths.js";
import { checkDependencyIds, checkFields, checkTaskId } from "../tasks/fields.js";
import type { TaskRecord } from "../tasks/records.js";
import { located } from "./source-file.js";

/** A task from a file, checked and in the store's terms. */
export interface IncomingTask {
  id: string;
  line: number;
  /** Only those that the file gives. */
  fields: Partial<TaskRecord>;
  dependsOn: string[] | undefined;
}

export function checkIncoming(place: Place, file: string, source: SourceTask): IncomingTask {
  try {
    return checkTask(place, source);
  } catch (error) {
    throw located(error, file, source.line);
  }
}

export function checkTask(place: Place, source: SourceTask): IncomingTask {
  for (const field of ["title", "body", "result"] as const) checkText(field, source[field] ?? "");
  const fields = checkFields(source, (glob) => workspaceGlob(topOf(place), glob));
  if (source.assignee !== undefined)
    fields.keptFor = source.assignee ? checkAgentName(source.assignee) : null;
  if (source.from !== undefined) fields.discoveredFrom = checkTaskId(source.from);
  if (source.deferredUntil !== undefined) {
    fields.deferredUntil = source.deferredUntil === "indefinitely" ? NEVER : source.deferredUntil;
  }
  for (const field of ["status", "result", "createdAt", "updatedAt", "finishedAt"] as const) {
    if (source[field] !== undefined) Object.assign(fields, { [field]: source[field] });
  }
  const dependsOn = source.dependsOn && checkDependencyIds(source.dependsOn);
  return { id: checkTaskId(source.id), line: source.line, fields, dependsOn };
}
