import { FormatError, type Place } from "../format-error.js";
import { dayOf, readMemoryFile } from "../memory/read-memory-file.js";
import { oneLine } from "../one-line.js";
import type { SourceFile } from "./files.js";

export interface Section {
  /** Empty for what comes before the first heading. */
  heading: string;
  line: number;
  lines: string[];
}

/** Splits a text at the headings that `pattern` matches. Its first group is the heading. */
export function sectionsOf(text: string, pattern: RegExp): Section[] {
  let section: Section = { heading: "", line: 1, lines: [] };
  const sections = [section];
  for (const [index, line] of text.split("\n").entries()) {
    const heading = pattern.exec(line)?.[1]?.trim();
    if (heading === undefined) section.lines.push(line);
    else {
      section = { heading, line: index + 1, lines: [] };
      sections.push(section);
    }
  }
  return sections;
}

export function textOf({ lines }: Section): string {
  return lines.join("\n").trim();
}

/** Refuses what a memory file is refused for, such as merge markers. */
export function checkedText({ text, file }: SourceFile): string {
  readMemoryFile(text, file);
  return text;
}

/** A list item's text. Undefined for any other line. */
export function itemOf(line: string): string | undefined {
  return /^\s*[-*+]\s+(\S.*)/.exec(line)?.[1]?.trim();
}

export function requireDay(typed: string, place: Place): string {
  const day = dayOf(typed);
  if (day !== undefined) return day;
  throw new FormatError(
    place,
    `"${typed}" is not a date that can be read one way only.`,
    "Write it like 2031-03-09.",
  );
}

/** These tools write the wall clock of the machine that they run on. */
export function localTime(day: string, clock = "12:00"): number {
  return Date.parse(`${day}T${clock.padStart(5, "0")}`);
}

/** A conversation's text, from sections that are each a heading and its lines. Empty ones are dropped. */
export function conversationText(title: string, sections: readonly [string, string][]): string {
  const filled = sections.filter(([, text]) => text !== "");
  return [`# ${title}`, ...filled.map(([heading, text]) => `## ${heading}\n\n${text}`)].join("\n\n");
}

/** Quoted, so that a heading in it cannot start a section. */
export function quoted(text: string): string {
  if (text.trim() === "") return "";
  return text.trim().replace(/^.*$/gm, (line) => `> ${line}`.trimEnd());
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${oneLine(item)}`).join("\n");
}

/** The first line that is prose, or else the first. */
export function gistOf(text: string): string {
  const lines = text.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
  const line = lines.find((each) => !/^(#|\*\*[^*]+(:\*\*|\*\*:))/.test(each)) ?? lines[0] ?? "";
  return [...oneLine(line.replace(/^[#>*\s-]+/, ""))].slice(0, 120).join("");
}
