import type { BundledTask, DecisionRecord, DocumentRecord } from "../bundle.js";
import { parsePriority } from "../priority.js";
import { finishedStatus, keyword, listFacts, paragraphs, section } from "../source-parts.js";
import type { Page } from "./page.js";

/** In this order, a task that is in use keeps an id which an archived one had before it. */
export const TASK_FOLDERS = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"] as const;
export type TaskFolder = (typeof TASK_FOLDERS)[number];

function statusOf(typed: string, folder: TaskFolder, lastColumn: string | undefined): BundledTask["status"] {
  const finished = finishedStatus(typed);
  if (finished !== undefined) return finished;
  if (folder === "completed" || keyword(typed) === lastColumn) return "done";
  return folder.startsWith("archive") ? "cancelled" : "open";
}

/** @param lastColumn the board's own word for finished work */
export function taskOf(
  id: string,
  page: Page,
  folder: TaskFolder,
  lastColumn: string | undefined,
): BundledTask {
  const { fields, title, file } = page;
  const typedStatus = fields.text("status");
  const status = statusOf(typedStatus ?? "", folder, lastColumn);
  const typedPriority = fields.text("priority");
  const createdAt = fields.time("created_date");
  const updatedAt = fields.time("updated_date") ?? createdAt;
  const task: BundledTask = {
    id,
    title,
    status,
    priority: parsePriority(typedPriority ?? ""),
    parent: fields.text("parent_task_id") ?? fields.text("parent"),
    dependsOn: fields.texts("dependencies"),
    labels: fields.texts("labels"),
    deferredUntil: status === "open" && folder === "drafts" ? "indefinitely" : undefined,
    createdAt,
    updatedAt,
    finishedAt: status === "open" ? undefined : updatedAt,
    file,
    line: 1,
  };
  // The assignees go to the body: any worker may claim the task.
  const facts = listFacts([
    ["status", typedStatus],
    ["assignee", fields.texts("assignee").join(", ") || undefined],
    ["priority", task.priority === undefined ? typedPriority : undefined],
    ...fields.unread(),
  ]);
  return { ...task, body: paragraphs(page.body, section("In Backlog.md", facts)) };
}

export function decisionOf({ id, title, fields, body, file }: Page): DecisionRecord {
  const parts = body
    .split(/^(?=## )/m)
    .map((part) => part.trim())
    .filter((part) => !/^(## .*)?$/.test(part));
  const decided = parts.find((part) => /^## Decision\s*\n/i.test(part));
  const createdAt = fields.time("date");
  const facts = listFacts([["id", id], ...fields.unread()]);
  return {
    topic: title,
    decision: decided?.replace(/^.*/, "").trim() ?? title,
    reasoning: paragraphs(...parts.filter((part) => part !== decided), section("In Backlog.md", facts)),
    createdAt,
    file,
    line: 1,
  };
}

export function documentOf({ id, title, fields, body, file }: Page): DocumentRecord {
  const createdAt = fields.time("created_date");
  const updatedAt = fields.time("updated_date") ?? createdAt;
  const tags = fields.texts("tags");
  const facts = listFacts([["id", id], ...fields.unread()]);
  return {
    kind: "knowledge",
    name: title,
    type: "reference",
    body: paragraphs(body, section("In Backlog.md", facts)),
    tags,
    updatedAt,
    file,
    line: 1,
  };
}
