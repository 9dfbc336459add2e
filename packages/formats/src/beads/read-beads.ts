import { type Bundle, type DocumentRecord, emptyBundle } from "../bundle.js";
import { FormatError, type Place } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import { isTooDeep, tooDeep } from "../nesting.js";
import type { LeftOut, TaskRecord } from "../records.js";
import { readRecord } from "../source-parts.js";
import { forEachLine } from "../text.js";
import { describeLink } from "./body.js";
import { type Issue, readIssue } from "./issue.js";

const BLOCKING = new Set(["blocks", "conditional-blocks", "waits-for"]);

/** Reads a Beads `issues.jsonl`. Every edge of the result ends at one of its tasks; cycles are kept. */
export async function readBeads(file: string): Promise<Bundle> {
  const bundle = emptyBundle("Beads");
  const issues = new Map<string, Issue>();
  const leftOut: LeftOut[] = [];
  const readLine = (text: string, line: number): void => {
    const fields = parseLine(text, { file, line });
    const type = fields.text("_type")?.trim().toLowerCase() ?? "issue";
    if (type === "issue") keepNewest(readIssue(fields, line), issues, leftOut);
    else if (type === "memory") bundle.documents.push(readMemory(fields, line));
    else {
      const id = fields.text("id") ?? fields.text("key") ?? type;
      leftOut.push({ what: "record", id, reason: `a ${type} record, not an issue`, line });
    }
  };
  await forEachLine(file, (text, line) => {
    if (text.trim() !== "") readRecord(bundle, () => readLine(text, line));
  });

  for (const issue of issues.values()) {
    const { id, line } = issue.task;
    if (issue.deleted) leftOut.push({ what: "task", id, reason: "deleted in Beads", line });
    else bundle.tasks.push(withEdges(issue, issues, leftOut));
    for (const comment of issue.comments) bundle.notes.push(comment);
  }
  bundle.leftOut = leftOut.sort((a, b) => a.line - b.line).map((item) => ({ ...item, file }));
  return bundle;
}

function readMemory(fields: JsonFields, line: number): DocumentRecord {
  const name = fields.requiredText("key").trim();
  return { kind: "knowledge", name, body: fields.requiredText("value"), file: fields.place.file, line };
}

function parseLine(text: string, place: Place): JsonFields {
  if (/^(?:<{7}|={7}|>{7}|\|{7})/.test(text)) {
    throw new FormatError(
      place,
      "The line is a merge conflict marker.",
      "Resolve the conflict and try again.",
    );
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's message quotes the line, which may hold a secret.
    throw new FormatError(
      place,
      "The line is not valid JSON.",
      "A Beads export is UTF-8 with one whole JSON object on each line. Correct the line, or export again.",
    );
  }
  if (isTooDeep(value)) throw tooDeep(place);
  return new JsonFields(value, place, "The line");
}

/** Merges leave several versions of an issue. Of two equally recent ones, the later line wins. */
function keepNewest(issue: Issue, issues: Map<string, Issue>, leftOut: LeftOut[]): void {
  const { id } = issue.task;
  const earlier = issues.get(id);
  if (!earlier) {
    issues.set(id, issue);
    return;
  }
  const isStale = (issue.task.updatedAt ?? 0) < (earlier.task.updatedAt ?? 0);
  const [kept, dropped] = isStale ? [earlier, issue] : [issue, earlier];
  issues.set(id, kept);
  leftOut.push({
    what: "task",
    id,
    reason: `replaced by the version on line ${kept.task.line}`,
    line: dropped.task.line,
  });
}

function withEdges({ task, edges }: Issue, issues: Map<string, Issue>, leftOut: LeftOut[]): TaskRecord {
  const dependsOn = new Set<string>();
  for (const { type, target } of edges) {
    const isParent = type === "parent-child";
    const reason =
      whyUnusable(target, issues) ??
      (isParent && task.parent ? `the parent is already ${task.parent}` : undefined);
    if (reason) {
      leftOut.push({
        what: "edge",
        id: `${task.id} -> ${target}`,
        reason: `${type}: ${reason}`,
        line: task.line,
      });
    } else if (isParent) task.parent = target;
    else if (BLOCKING.has(type)) dependsOn.add(target);
    else if (type === "discovered-from" && !task.from) task.from = target;
    else task.body += describeLink(type, target);
  }
  task.dependsOn = [...dependsOn];
  return task;
}

function whyUnusable(target: string, issues: Map<string, Issue>): string | undefined {
  const issue = issues.get(target);
  if (issue) return issue.deleted ? "the target was deleted in Beads" : undefined;
  return target.startsWith("external:")
    ? "the target is in another project"
    : "the target is not in the file";
}
