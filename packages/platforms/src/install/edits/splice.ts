export type Range = readonly [start: number, end: number];

export function splice(text: string, [start, end]: Range, replacement = ""): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function lineEndingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** For parsers that refuse a byte-order mark. Offsets stay as they are. */
export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}

/** What leaves an empty line between the text and something appended to it. */
export function gapAfter(text: string): string {
  return text === "" ? "" : lineEndingOf(text).repeat(text.endsWith("\n") ? 1 : 2);
}

/** Joins what stood around a removed paragraph, without the paragraph's line ending or the gap made for it. */
export function closeGap(before: string, after: string, gap = lineEndingOf(before)): string {
  const rest = after.replace(/^\r?\n/, "");
  const kept = before.slice(0, before.length - gap.length);
  if (!before.endsWith(gap) || !/\n\r?\n$/.test(before)) return before + rest;
  const wouldJoinLines = !kept.endsWith("\n") && !/^(\r?\n|$)/.test(rest);
  return kept + (wouldJoinLines ? lineEndingOf(before) : "") + rest;
}
