import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFailure } from "../errors.js";
import { slugOf } from "../input/slug.js";
import type { Decision, DecisionDocument } from "./types.js";

export function documentOf(decision: Decision): DecisionDocument {
  const date = decision.createdAt.slice(0, 10);
  const facts = [
    ["Id", decision.id],
    ["Status", decision.supersededBy === null ? "Accepted" : `Superseded by ${decision.supersededBy}`],
    ["Date", date],
    ["Decided by", decision.agent],
    ["Supersedes", decision.supersedes],
    ["Task", decision.task],
    ["Tags", decision.tags.join(", ")],
  ];
  const sections = [
    ["Decision", decision.decision],
    ["Reasoning", decision.reasoning],
    [
      "Alternatives considered",
      decision.alternatives.map((text) => `- ${text.replaceAll("\n", "\n  ")}`).join("\n"),
    ],
  ];
  const blocks = [
    `# ${decision.topic}`,
    facts.flatMap(([name, value]) => (value ? `- ${name}: ${value}` : [])).join("\n"),
    ...sections.flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}` : [])),
  ];
  const fileName = `${date}-${slugOf(decision.topic)}-${slugOf(decision.id)}.md`;
  return { id: decision.id, fileName, markdown: `${blocks.join("\n\n")}\n` };
}

export function writeDocuments(folder: string, documents: readonly DecisionDocument[]): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const { fileName, markdown } of documents) writeFileSync(join(folder, fileName), markdown);
  } catch (error) {
    throw writeFailure(`${folder} cannot be written`, error, "Choose a folder that you can write to.");
  }
}
