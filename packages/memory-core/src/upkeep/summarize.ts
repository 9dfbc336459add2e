import { joinBody, splitBody } from "../knowledge/body.js";
import { type Pass, withArchived } from "./pass.js";
import type { Finding } from "./types.js";

const MOST_LINES = 50;
const HISTORY_KEPT = 3;

function isLong(body: string): boolean {
  return body.split("\n", MOST_LINES + 1).length > MOST_LINES;
}

/** The body with only its newest history lines, and the lines that left it. */
export function shortened(body: string): { body: string; moved: string[] } {
  const { facts, history } = splitBody(body);
  if (!isLong(body) || history.length <= HISTORY_KEPT) return { body, moved: [] };
  const dayAt = (index: number): string => history[index]?.split(":", 1)[0] ?? "";
  // People write their history in either order.
  const newestFirst = dayAt(0) > dayAt(history.length - 1);
  const order = newestFirst ? [...history.keys()].reverse() : [...history.keys()];
  const kept = new Set(order.sort((a, b) => dayAt(a).localeCompare(dayAt(b))).slice(-HISTORY_KEPT));
  return {
    body: joinBody({ facts, history: history.filter((_, index) => kept.has(index)) }),
    moved: history.filter((_, index) => !kept.has(index)),
  };
}

/** Which facts still matter is not for a program to say. */
export function lengthFindings(id: string, body: string): Finding[] {
  if (!isLong(splitBody(body).facts)) return [];
  const detail = `over ${MOST_LINES} lines of facts; shorten it with \`agent-knowledge set --replace\``;
  return [{ kind: "knowledge", id, issue: "long", detail }];
}

export async function summarize(pass: Pass): Promise<void> {
  for (const entry of await pass.documents("knowledge")) {
    if (entry.pinned) continue;
    pass.suggestions.push(...lengthFindings(entry.name, entry.body));
    const { body, moved } = shortened(entry.body);
    if (moved.length === 0) continue;
    const archive = withArchived(entry.archive, moved.join("\n"));
    await pass.change(entry, "summarize", { body, archive }, `${moved.length} of its history lines archived`);
  }
}
