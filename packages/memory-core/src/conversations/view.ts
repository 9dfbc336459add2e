import type { DocumentRecord } from "../documents/records.js";
import { isoTime } from "../input/time.js";
import { HEADINGS, type SectionName } from "./headings.js";
import { sourcesOf } from "./records.js";
import type { Conversation, PendingWork } from "./types.js";

type Stored = Pick<DocumentRecord, "name" | "body" | "details" | "module" | "updatedBy" | "updatedAt">;

const BULLET = /^\s*[-*+] +/;
const TICKED = /^\[x\] +/i;
const BOX = /^\[[ x]\] +/i;
const PRIORITY = / \(priority: (high|medium|low)\)$/i;

/** Read from the text, so that what a person corrects or ticks off in the file is what the next agent hears. */
export function viewConversation(document: Stored): Conversation {
  const sections = sectionsOf(document.body);
  const lines = (name: SectionName): string[] => sections.get(HEADINGS[name].toLowerCase()) ?? [];
  const items = (name: SectionName): string[] =>
    lines(name).flatMap((line) => (BULLET.test(line) ? line.replace(BULLET, "").trim() : []));
  const work = items("pending");
  const captured = sourcesOf(document)?.captured;
  const summary = sections.size === 1 ? (sections.get("") ?? []) : lines("summary");
  return {
    id: document.name,
    summary: summary
      .filter((line) => !line.startsWith("# "))
      .map((line) => line.replace(/^> ?/, ""))
      .join("\n")
      .trim(),
    topics: items("topics"),
    decisions: items("decisions"),
    finished: [...items("finished"), ...work.filter((item) => TICKED.test(item))].map(textOf),
    pending: work.filter((item) => !TICKED.test(item)).map(pendingOf),
    filesModified: items("filesModified").map((item) => item.replace(/^`(.*)`$/, "$1")),
    findings: items("findings"),
    errors: items("errors"),
    openQuestions: items("openQuestions"),
    module: document.module,
    platform: captured?.platform ?? null,
    sessionId: captured?.sessionId ?? null,
    model: captured?.model ?? null,
    promptCount: captured?.promptCount ?? 0,
    tokens: captured?.tokens ?? { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    toolCalls: captured?.toolCalls ?? {},
    agent: document.updatedBy,
    updatedAt: isoTime(document.updatedAt),
  };
}

/** The lines under each heading, by its name in lower case. Those before the first are under "". */
function sectionsOf(body: string): Map<string, string[]> {
  let lines: string[] = [];
  const sections = new Map([["", lines]]);
  for (const line of body.split(/\r?\n/)) {
    if (line.startsWith("## ")) {
      const heading = line.slice(3).trim().toLowerCase();
      lines = sections.get(heading) ?? [];
      sections.set(heading, lines);
    } else lines.push(line);
  }
  return sections;
}

function textOf(item: string): string {
  return item.replace(BOX, "").replace(PRIORITY, "");
}

function pendingOf(item: string): PendingWork {
  const priority = PRIORITY.exec(item)?.[1]?.toLowerCase() ?? "medium";
  return { text: textOf(item), priority: priority as PendingWork["priority"] };
}
