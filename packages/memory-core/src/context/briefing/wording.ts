import { DAY, HOUR, MINUTE } from "../../input/time.js";
import { clip } from "./fit.js";

/** Stored text on one line, so that it cannot pass for a heading of the briefing. */
export function inline(text: string, tokens = 60): string {
  return clip(
    text
      .slice(0, tokens * 10)
      .replace(/\s+/g, " ")
      .trim(),
    tokens,
  );
}

/** Stored text of several lines, indented for the same reason. */
export function quoted(text: string): string {
  return text
    .trim()
    .replace(/\n\s*\n/g, "\n")
    .replace(/^/gm, "  ");
}

export function span(ms: number): string {
  const size = Math.abs(ms);
  if (size >= 2 * DAY) return `${Math.round(size / DAY)} days`;
  return size >= 2 * HOUR ? `${Math.round(size / HOUR)} hours` : `${Math.round(size / MINUTE)} min`;
}
