import type { NoteRecord } from "../bundle.js";
import { FormatError, quote } from "../format-error.js";
import type { JsonFields } from "../json-fields.js";
import { PRIORITY_HINT, parsePriority } from "../priority.js";
import type { TaskRecord } from "../records.js";
import { finishedStatus, keyword } from "../source-parts.js";
import { describeDetails } from "./body.js";

export interface Edge {
  type: string;
  target: string;
}

/** One line of a Beads export. Its edges are resolved once every line is known. */
export interface Issue {
  task: TaskRecord & { file?: string };
  comments: NoteRecord[];
  deleted: boolean;
  edges: Edge[];
}

export function readIssue(fields: JsonFields, line: number): Issue {
  const id = fields.requiredText("id").trim();
  const beadsStatus = keyword(fields.text("status") ?? "open");
  const updatedAt = fields.time("updated_at");
  if (beadsStatus === "tombstone") {
    return {
      task: { id, title: "", updatedAt: fields.time("deleted_at") ?? updatedAt, line },
      deleted: true,
      comments: [],
      edges: [],
    };
  }

  const status = finishedStatus(beadsStatus) ?? "open";
  const task: Issue["task"] = {
    id,
    title: fields.requiredText("title"),
    status,
    priority: readPriority(fields),
    labels: [...new Set(fields.texts("labels"))],
    createdAt: fields.time("created_at"),
    updatedAt,
    file: fields.place.file,
    line,
  };
  if (status === "open") {
    // The assignee stays unread, and so goes to the body: any worker may claim the task.
    const setAside = fields.flag("pinned") || beadsStatus === "pinned" || beadsStatus === "deferred";
    task.deferredUntil = fields.time("defer_until") ?? (setAside ? "indefinitely" : undefined);
  } else {
    task.assignee = fields.text("assignee");
    task.result = fields.text("close_reason");
    task.finishedAt = fields.time("closed_at");
  }
  const edges = readEdges(fields, id);
  const comments = readComments(fields, id, line);
  task.body = describeDetails(fields, beadsStatus);
  return { task, deleted: false, comments, edges };
}

function readComments(fields: JsonFields, task: string, line: number): NoteRecord[] {
  return fields.objects("comments").flatMap((comment) => {
    const text = comment.text("text");
    if (!text?.trim()) return [];
    return {
      task,
      text,
      agent: comment.text("author"),
      createdAt: comment.time("created_at"),
      file: fields.place.file,
      line,
    };
  });
}

function readPriority(fields: JsonFields): number {
  // Older exports omit a priority of 0.
  const text = fields.text("priority") ?? "0";
  const priority = parsePriority(text);
  if (priority !== undefined) return priority;
  throw new FormatError(fields.place, `${quote(text)} is not a priority.`, PRIORITY_HINT);
}

/** Each edge once, with the parent that Beads itself shows ahead of any other. */
function readEdges(fields: JsonFields, id: string): Edge[] {
  const edges = new Map<string, Edge>();
  const add = (type: string, target: string): void => {
    edges.set(`${type} ${target}`, { type, target });
  };
  const parent = fields.text("parent");
  if (parent) add("parent-child", parent.trim());
  for (const edge of fields.objects("dependencies")) {
    const source = edge.text("issue_id")?.trim() ?? id;
    if (source !== id) {
      throw new FormatError(
        fields.place,
        `A dependency of ${quote(source)} is listed under ${quote(id)}.`,
        'Correct its "issue_id", or move it to the line of that issue.',
      );
    }
    const type = keyword(edge.text("type") ?? "blocks");
    add(type, edge.requiredText("depends_on_id").trim());
  }
  return [...edges.values()];
}
