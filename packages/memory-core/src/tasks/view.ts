import { isoTime, NEVER } from "../input/time.js";
import type { Reader } from "../store/engine.js";
import { dependenciesOf } from "./lookup.js";
import { type InheritedGates, isDeferred, isReady, UNFINISHED } from "./readiness.js";
import type { NoteRecord, TaskRow } from "./records.js";
import type { Note, Task } from "./types.js";

export async function viewTasks(reader: Reader, rows: readonly TaskRow[]): Promise<Task[]> {
  const dependencies = await dependenciesOf(
    reader,
    rows.map((row) => row.id),
  );
  return rows.map((row) => taskOf(row, dependencies.get(row.id) ?? [], reader.now));
}

export async function viewTask(reader: Reader, row: TaskRow): Promise<Task> {
  return (await viewTasks(reader, [row]))[0] as Task;
}

export function viewNote({ id, task, agent, createdAt, text }: NoteRecord): Note {
  return { id, task, agent, createdAt: isoTime(createdAt), text };
}

/** Whether a task is free now, and if not, who or what keeps it. */
export function standingOf(
  row: InheritedGates & Pick<TaskRow, "status" | "readyAt" | "holder" | "keptFor" | "leaseExpiresAt">,
  now: number,
): Pick<Task, "ready" | "assignee" | "leaseExpiresAt" | "deferred"> {
  return {
    ready: isReady(row, now),
    assignee: row.holder ?? row.keptFor,
    leaseExpiresAt: row.status === "claimed" ? isoTime(row.leaseExpiresAt) : null,
    deferred: UNFINISHED.includes(row.status) && isDeferred(row, now),
  };
}

function taskOf(row: TaskRow, dependsOn: string[], now: number): Task {
  const { ready, assignee, leaseExpiresAt, deferred } = standingOf(row, now);
  const ownDeferral = row.deferredUntil ?? 0;
  return {
    id: row.id,
    title: row.title,
    status: row.status,
    ready,
    priority: row.priority,
    dependsOn,
    parent: row.parent,
    assignee,
    leaseExpiresAt,
    deferred,
    deferredUntil: ownDeferral > now && ownDeferral < NEVER ? isoTime(ownDeferral) : null,
    labels: row.labels,
    files: row.files,
    from: row.discoveredFrom,
    body: row.body,
    result: row.result,
    createdAt: isoTime(row.createdAt),
    createdBy: row.createdBy,
    updatedAt: isoTime(row.updatedAt),
    finishedAt: isoTime(row.finishedAt),
    finishedBy: row.finishedBy,
    branch: row.branch,
    commit: row.commit,
    approvedBy: row.approvedBy,
    archived: row.archived === 1,
    feedback: row.feedback,
  };
}
