import { isoTime } from "../input/time.js";
import type { Reader } from "../store/engine.js";
import { outlookOfAll } from "./graph/outlook.js";
import type { GraphTask, TaskGraph } from "./types.js";
import { standingOf } from "./view.js";

const SHOWN = ["id", "title", "status", "priority", "labels", "parent", "ordinal", "finishedAt"] as const;
const STANDING = [
  "holder",
  "keptFor",
  "leaseExpiresAt",
  "readyAt",
  "hiddenUntil",
  "waitsOnDependency",
] as const;

export async function wholeGraph(reader: Reader, project: string): Promise<TaskGraph> {
  const rows = await reader.wholeTable("tasks", [...SHOWN, ...STANDING]);
  rows.sort((a, b) => a.ordinal - b.ordinal);
  const dependencies = await reader.wholeTable("dependencies", ["task", "dependsOn", "met"]);
  const { stuck, criticalPath } = outlookOfAll(rows, dependencies);
  const stuckIds = new Set(stuck.map(({ id }) => id));

  const tasks = new Map<string, GraphTask>();
  for (const row of rows) {
    const { id, title, status, priority, parent } = row;
    const { ready, deferred, assignee, leaseExpiresAt } = standingOf(row, reader.now);
    const labels = JSON.parse(row.labels);
    tasks.set(id, {
      id,
      title,
      status,
      priority,
      labels,
      parent,
      dependsOn: [],
      finishedAt: isoTime(row.finishedAt),
      stuck: stuckIds.has(id),
      ready,
      deferred,
      assignee,
      leaseExpiresAt,
    });
  }
  for (const { task, dependsOn } of dependencies) tasks.get(task)?.dependsOn.push(dependsOn);
  for (const { dependsOn } of tasks.values()) dependsOn.sort();
  return { project, now: isoTime(reader.now), tasks: [...tasks.values()], criticalPath };
}
