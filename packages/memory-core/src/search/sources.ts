import { sql } from "kysely";
import type { DocumentKind } from "../documents/records.js";
import { summaryOf } from "../documents/summary.js";
import type { Reader } from "../store/engine.js";
import { NOTE } from "../tasks/records.js";
import { searchKinds } from "./kinds.js";
import type { SearchKind } from "./types.js";

/** A record of any kind, as search sees it. */
export interface Searchable {
  name: string;
  title: string;
  /** The words that name it, which count for more. */
  heading: string;
  texts: (string | null)[];
  at: number;
  supersededBy?: string | null;
}

/** The ids, by kind, of the records whose place in the index the journal's entries after `position` may change. */
export async function changedAfter({ db }: Reader, position: number): Promise<Map<SearchKind, Set<string>>> {
  const changed = new Map(searchKinds().map((kind) => [kind, new Set<string>()]));
  const entries = db.selectFrom("journal").where("seq", ">", position);
  const direct = entries.where("kind", "in", searchKinds()).select(["kind", "record"]).distinct();
  for (const { kind, record } of await direct.execute()) changed.get(kind as SearchKind)?.add(record);

  // A note is part of its task, and a decision marks the one that it supersedes.
  const indirect = entries
    .where("kind", "in", [NOTE.name, "decision"])
    .select(["kind", sql<string>`coalesce("after", "before")`.as("fields")]);
  for (const { kind, fields } of await indirect.execute()) {
    const { task, supersedes } = JSON.parse(fields);
    if (kind === NOTE.name && task) changed.get("task")?.add(task);
    if (supersedes) changed.get("decision")?.add(supersedes);
  }
  return changed;
}

/** Those of the records that are there to be found. */
export function readSearchables(reader: Reader, kind: SearchKind, ids: string[]): Promise<Searchable[]> {
  if (kind === "decision") return decisions(reader, ids);
  if (kind === "task") return tasks(reader, ids);
  if (kind === "message") return messages(reader, ids);
  return documents(reader, kind, ids);
}

function listed(json: string, separator = ", "): string {
  return (JSON.parse(json) as string[]).join(separator);
}

async function documents(reader: Reader, kind: DocumentKind, names: string[]): Promise<Searchable[]> {
  const rows = await reader.db
    .selectFrom("documents")
    .select(["name", "description", "tags", "module", "body", "archive", "updatedAt", "state"])
    .where("kind", "=", kind)
    .where("name", "in", reader.valueSet(names))
    .execute();
  return rows
    .filter(({ state }) => state !== "forgotten")
    .map(({ name, description, tags, module, body, archive, updatedAt }) => ({
      name,
      title: summaryOf(description) || name,
      heading: `${name} ${listed(tags)} ${module ?? ""}`,
      texts: [body, description, archive],
      at: updatedAt,
    }));
}

async function decisions(reader: Reader, ids: string[]): Promise<Searchable[]> {
  const rows = await reader.db
    .selectFrom("decisions")
    .leftJoin("decisions as later", "later.supersedes", "decisions.id")
    .selectAll("decisions")
    .select("later.id as supersededBy")
    .where("decisions.id", "in", reader.valueSet(ids))
    .execute();
  return rows.map(({ id, topic, tags, decision, reasoning, alternatives, createdAt, supersededBy }) => ({
    name: id,
    title: topic,
    heading: `${id} ${topic} ${listed(tags)}`,
    texts: [decision, reasoning, listed(alternatives, "\n")],
    at: createdAt,
    supersededBy,
  }));
}

async function tasks(reader: Reader, ids: string[]): Promise<Searchable[]> {
  const rows = await reader.db
    .selectFrom("tasks")
    .select(["id", "title", "body", "result", "feedback", "labels", "files", "updatedAt"])
    .where("id", "in", reader.valueSet(ids))
    .execute();
  const found = new Map<string, Searchable>();
  for (const { id, title, body, result, feedback, labels, files, updatedAt } of rows) {
    found.set(id, {
      name: id,
      title: summaryOf(title),
      heading: `${id} ${listed(labels)}`,
      texts: [title, body, result, feedback, listed(files)],
      at: updatedAt,
    });
  }
  const notes = await reader.db
    .selectFrom("notes")
    .select(["task", "text", "createdAt"])
    .where("task", "in", reader.valueSet(ids))
    .orderBy("ordinal")
    .execute();
  for (const note of notes) {
    const task = found.get(note.task);
    if (task === undefined) continue;
    task.texts.push(note.text);
    task.at = Math.max(task.at, note.createdAt);
  }
  return [...found.values()];
}

async function messages(reader: Reader, ids: string[]): Promise<Searchable[]> {
  const rows = await reader.db
    .selectFrom("messages")
    .select(["id", "sender", "recipient", "thread", "text", "createdAt"])
    .where("id", "in", reader.valueSet(ids))
    .execute();
  return rows.map(({ id, sender, recipient, thread, text, createdAt }) => ({
    name: id,
    title: `${sender} to ${recipient}`,
    heading: thread === id ? id : `${id} ${thread}`,
    texts: [text],
    at: createdAt,
  }));
}
