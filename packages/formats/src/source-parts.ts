import { statSync } from "node:fs";
import type { Bundle } from "./bundle.js";
import { FormatError } from "./format-error.js";
import type { TaskRecord } from "./records.js";

/** The usual names for finished work. Any other status is unfinished. */
const FINISHED = new Map<string, TaskRecord["status"]>([
  ["closed", "done"],
  ["done", "done"],
  ["complete", "done"],
  ["completed", "done"],
  ["cancelled", "cancelled"],
  ["canceled", "cancelled"],
  ["won-t-do", "cancelled"],
  ["wontfix", "cancelled"],
]);

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Reads one record. If it is at fault, that is noted and the rest can still be read. */
export function readRecord<Result>(bundle: Bundle, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    bundle.unreadable.push({
      file: error.file,
      line: error.line ?? 1,
      reason: `${error.message} ${error.hint}`,
    });
    return undefined;
  }
}

/** A status or edge type as lower-case words joined by hyphens, however it was typed. */
export function keyword(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).join("-");
}

export function finishedStatus(status: string): TaskRecord["status"] {
  return FINISHED.get(keyword(status));
}

export function section(heading: string, text: string | undefined): string | undefined {
  return text && `## ${heading}\n\n${text}`;
}

/** A Markdown list of the fields that a task has no place for. */
export function listFacts(facts: readonly (readonly [name: string, value: unknown])[]): string {
  return facts
    .filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0))
    .map(
      ([name, value]) =>
        `- ${name.replaceAll("_", " ")}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    )
    .join("\n");
}

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
