import type { JsonFields } from "../json-fields.js";

const SECTIONS = [
  ["design", "Design"],
  ["acceptance_criteria", "Acceptance criteria"],
  ["notes", "Notes"],
] as const;

/** Bookkeeping that Beads works out from the other fields. */
const DERIVED = new Set(["content_hash", "dependency_count", "dependent_count", "comment_count"]);

/** The description, then as Markdown whatever a task has no field for. Call it after every other read. */
export function describeDetails(fields: JsonFields, beadsStatus: string): string {
  const description = fields.text("description");
  const sections = SECTIONS.map(([name, heading]) => section(heading, fields.text(name)));
  const comments = fields.objects("comments").map(describeComment);
  const facts = fields
    .unread()
    .filter(([name]) => !DERIVED.has(name))
    .map(
      ([name, value]) =>
        `- ${name.replaceAll("_", " ")}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
  // Never empty, so the body always ends in this list and links can be added to it.
  const origin = [`- status: ${beadsStatus}`, ...facts].join("\n");
  return [description, ...sections, section("Comments", comments.join("\n\n")), section("In Beads", origin)]
    .filter(Boolean)
    .join("\n\n");
}

/** A further line for the list that ends the body. */
export function describeLink(type: string, target: string): string {
  return `\n- ${type}: ${target}`;
}

function section(heading: string, text: string | undefined): string | undefined {
  return text && `## ${heading}\n\n${text}`;
}

function describeComment(comment: JsonFields): string {
  const byline = [comment.text("author"), comment.text("created_at")].filter(Boolean).join(", ");
  return [byline, comment.text("text")].filter(Boolean).join(":\n");
}
