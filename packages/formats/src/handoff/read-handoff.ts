import { referencesIn } from "./references.js";
import { type Outline, outlineOf } from "./sections.js";

/** What a handoff says. `summary` and the lists hold no placeholders. */
export interface HandoffFile {
  title: string | null;
  /** As written. */
  created: string | null;
  author: string | null;
  branch: string | null;
  commit: string | null;
  /** File names. */
  continuesFrom: string | null;
  supersedes: string[];
  summary: string;
  nextSteps: string[];
  /** Those that are not ticked off. */
  blockers: string[];
  /** How many `[TODO: …]` placeholders are left. */
  placeholders: number;
  sections: Outline["sections"];
  references: { inTables: string[]; all: string[] };
}

const PLACEHOLDER = /\[TODO:[^\]\n]*\]?/g;
const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])(?:\s+|$)/;
const NOTHING = /^(?:(?:none|n\/a)(?: \w+)?\.?$|no (?:\w+ )?blockers\b|-{3,}$)/i;

/** Any text is a handoff: what it lacks comes back empty. */
export function readHandoff(text: string): HandoffFile {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const { title, preamble, sections } = outlineOf(lines);
  const fields = fieldsIn([sections.metadata, sections.chain, preamble].join("\n"));
  const field = (name: string): string | null => withoutPlaceholders(fields.get(name) ?? "") || null;
  return {
    title: withoutPlaceholders(title ?? "") || null,
    created: field("created"),
    author: field("author"),
    branch: /^[^\s[(]+/.exec(field("branch") ?? "")?.[0] ?? null,
    commit: /^[\da-f]{7,64}\b/.exec(field("commit") ?? "")?.[0] ?? null,
    continuesFrom: fileNamesIn(field("continues from"))[0] ?? null,
    supersedes: fileNamesIn(field("supersedes")),
    summary: withoutPlaceholders(sections.summary ?? ""),
    nextSteps: openItemsIn(sections.nextSteps),
    blockers: openItemsIn(sections.blockers),
    placeholders: text.match(PLACEHOLDER)?.length ?? 0,
    sections,
    references: referencesIn(lines),
  };
}

function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, "").trim();
}

/** `Name: value` lines, by lower-case name, whatever their bullets, emphasis and backticks. */
function fieldsIn(text: string): Map<string, string> {
  const fields = new Map<string, string>();
  for (const line of text.split("\n")) {
    const plain = line.replace(LIST_MARK, "").replace(/\*\*|`/g, "");
    const [, label = "", value = ""] = /^([^:：]*)[:：](.*)/.exec(plain) ?? [];
    const name = label.trim().toLowerCase().replace(/\s+/g, " ");
    if (!fields.has(name)) fields.set(name, value);
  }
  return fields;
}

function fileNamesIn(text: string | null): string[] {
  const words = (text ?? "").split(/[\s,;()[\]/\\]/).map((word) => word.replace(/\.$/, ""));
  return [...new Set(words.filter((word) => /\.md$/i.test(word)))];
}

/** A list's items, each with its indented lines; where there is no list, each line. */
function openItemsIn(section = ""): string[] {
  const lines = section.split("\n").filter((line) => line.trim() !== "");
  const isList = lines.some((line) => LIST_MARK.test(line));
  const items: string[] = [];
  for (const line of lines) {
    if (isList && /^\s{2}/.test(line) && items.length > 0) items.push(`${items.pop()} ${line.trim()}`);
    else if (!isList || LIST_MARK.test(line)) items.push(line.replace(LIST_MARK, ""));
  }
  return items
    .filter((item) => !/^\[x\]/i.test(item))
    .map((item) => withoutPlaceholders(item.replace(/^\[ \]/, "")))
    .filter((item) => item !== "" && !NOTHING.test(item));
}
