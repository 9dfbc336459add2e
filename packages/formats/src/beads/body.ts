import type { JsonFields } from "../json-fields.js";
import { listFacts, paragraphs, section } from "../source-parts.js";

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
  // Never empty, so the body always ends in this list and links can be added to it.
  const facts = listFacts([
    ["status", beadsStatus],
    ...fields.unread().filter(([name]) => !DERIVED.has(name)),
  ]);
  return paragraphs(description, ...sections, section("In Beads", facts));
}

/** A further line for the list that ends the body. */
export function describeLink(type: string, target: string): string {
  return `\n- ${type}: ${target}`;
}
