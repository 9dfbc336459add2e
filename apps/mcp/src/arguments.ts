import { badInput } from "@yardmaster/memory-core/app-support";
import type { Tool } from "./tool.js";

/** Leaving these unused loses nothing. */
const ALWAYS_ACCEPTED = ["action", "limit", "offset"];
/** Here an empty text means "clear it". */
const MAY_BE_EMPTY = ["body"];

/** Some models send null or an empty text for each argument that they leave out. */
function withoutBlanks(given: Record<string, unknown>): unknown {
  return JSON.parse(JSON.stringify(given), function (this: unknown, key, value: unknown) {
    const isBlank = value === null || (value === "" && !MAY_BE_EMPTY.includes(key));
    return isBlank && !Array.isArray(this) ? undefined : value;
  });
}

function saysSomething(value: unknown): boolean {
  return value !== false && value !== "" && !(Array.isArray(value) && value.length === 0);
}

/** Refuses an argument that the call would pass over, as its sender would take it for done. */
export function readArguments(
  { input, actions }: Tool,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const { data, error } = input.safeParse(withoutBlanks(given));
  if (error !== undefined) {
    const problems = error.issues.map(({ path, message }) =>
      [path.join("."), message].filter(Boolean).join(": "),
    );
    throw badInput(`${problems.join("; ")}.`, `Its arguments are ${Object.keys(input.shape).join(", ")}.`);
  }
  const takes = actions?.[String(data.action)];
  if (takes === undefined) return data;
  const isTaken = ([key]: [string, unknown]): boolean => takes.includes(key) || ALWAYS_ACCEPTED.includes(key);
  const unused = Object.entries(data).filter((entry) => !isTaken(entry) && saysSomething(entry[1]));
  if (unused.length > 0) {
    throw badInput(
      `The action ${data.action} does not take ${unused.map(([key]) => key).join(", ")}, so nothing was done.`,
      `It takes ${takes.join(", ") || "no arguments"}.`,
    );
  }
  return Object.fromEntries(Object.entries(data).filter(isTaken));
}
