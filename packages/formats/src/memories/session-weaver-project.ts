import { createHash } from "node:crypto";
import type { Bundle } from "../bundle.js";
import { JsonFields } from "../json-fields.js";
import { oneLine } from "../one-line.js";
import { listFacts, paragraphs, readRecord } from "../source-parts.js";
import { leaveOut, type SourceFile } from "./files.js";
import { objectIn } from "./json.js";
import { bullets, conversationText, gistOf, quoted } from "./markdown.js";

// Session Weaver documents only some of its fields, so whatever else a record has is kept in its text.

const TIME_FIELDS = ["timestamp", "createdAt", "date", "updatedAt"];

export function addProject(bundle: Bundle, source: SourceFile): void {
  const { file } = source;
  const { root: project, membersOf } = objectIn(source);
  const firstOwn = bundle.documents.length;
  for (const { key, value, line } of membersOf("modules"))
    readRecord(bundle, () => addModule(bundle, key, new JsonFields(value, { file, line }, `Module ${key}`)));
  for (const session of project.objects("sessions")) readRecord(bundle, () => addSession(bundle, session));
  for (const pitfall of project.objects("pitfalls")) readRecord(bundle, () => addPitfall(bundle, pitfall));
  for (const document of bundle.documents.slice(firstOwn)) document.project = project.requiredText("project");
  for (const [key] of project.unread())
    if (!["project", "modules", ...TIME_FIELDS].includes(key))
      leaveOut(
        bundle,
        file,
        key,
        key === "currentModule" ? "each agent has its own current module" : "it belongs to no record",
      );
}

function addModule(bundle: Bundle, key: string, module: JsonFields): void {
  const name = module.text("name") ?? key;
  const summary = module.text("summary");
  const techStack = module.texts("techStack").map(oneLine).join(", ");
  const status = `Status: ${oneLine(module.text("status") ?? "active")}${techStack && `\nTech stack: ${techStack}`}`;
  const todos = bullets(module.texts("todos").map((todo) => `[ ] ${todo}`));
  const decisions = fieldOf(module, "decisions") ?? [];
  for (const each of [decisions].flat())
    readRecord(bundle, () => {
      const entry = new JsonFields(
        typeof each === "string" ? { description: each } : each,
        module.place,
        "A decision",
      );
      const decision = entry.requiredText("description");
      const [reason, createdAt] = [entry.text("reason"), timeOf(entry)];
      const reasoning = paragraphs(reason, restOf(entry)) || "Not recorded.";
      bundle.decisions.push({ ...originOf(module), topic: name, decision, reasoning, createdAt });
    });
  const updatedAt = timeOf(module);
  const body = paragraphs(summary, status, todos, restOf(module, "decisions"));
  bundle.documents.push({ ...originOf(module), kind: "module", name, body, updatedAt });
}

function addSession(bundle: Bundle, session: JsonFields): void {
  const name = `weaver-${session.text("id") ?? digestOf(session.unread())}`;
  const note = session.text("note") ?? "";
  const module = session.text("module");
  const updatedAt = timeOf(session);
  const code = new JsonFields(fieldOf(session, "codeState") ?? {}, session.place, '"codeState"');
  const files = code.texts("modifiedFiles").map((file) => `\`${file}\``);
  const body = conversationText(`Conversation ${name}`, [
    ["Summary", quoted(note)],
    ["Files changed", bullets(files)],
    ["Other fields", paragraphs(restOf(session, "codeState"), restOf(code))],
  ]);
  bundle.documents.push({
    ...originOf(session),
    kind: "conversation",
    name,
    description: gistOf(note),
    body,
    module,
    updatedAt,
  });
}

function addPitfall(bundle: Bundle, pitfall: JsonFields): void {
  const problem = pitfall.requiredText("problem");
  const solution = pitfall.text("solution");
  const name = `weaver-${pitfall.text("id") ?? digestOf([problem, solution])}`;
  const fields = { tags: pitfall.texts("tags"), module: pitfall.text("module"), updatedAt: timeOf(pitfall) };
  const body = paragraphs(solution, restOf(pitfall)) || "Not recorded.";
  bundle.documents.push({
    ...originOf(pitfall),
    kind: "pitfall",
    name,
    description: problem,
    body,
    ...fields,
  });
}

function originOf({ place }: JsonFields): { file: string; line: number } {
  return { file: place.file, line: place.line ?? 1 };
}

function fieldOf(record: JsonFields, name: string): unknown {
  return record.unread().find(([key]) => key === name)?.[1];
}

function restOf(record: JsonFields, ...placed: string[]): string {
  return listFacts(record.unread().filter(([key]) => !placed.includes(key)));
}

/** From milliseconds or ISO 8601. A time in any other form stays in the text. */
function timeOf(record: JsonFields): number | undefined {
  for (const name of TIME_FIELDS) {
    const value = fieldOf(record, name);
    if (typeof value === "object") continue;
    if (/^\d{13}$/.test(String(value))) return Number(record.text(name));
    if (/^\d{4}-\d\d-\d\d(T|$)/.test(String(value))) return record.time(name);
  }
  return undefined;
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);
}
