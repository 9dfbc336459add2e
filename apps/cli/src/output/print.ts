import type { FileProblem } from "@yardmaster/memory-core";
import { asYardmasterError } from "@yardmaster/memory-core/app-support";
import type { OutputMode } from "../context.js";
import { flagWords } from "../parsing/words.js";
import { harmless, jsonLine, oneLine } from "./escape.js";
import { type Medium, PIPE, render } from "./render.js";
import { isTerminal, STDERR, STDOUT, write } from "./streams.js";
import { type Answer, PRINTED, plural, type View } from "./view.js";

/** What any result may have. */
interface Common {
  id?: string;
  items?: { id: string }[];
  total?: number;
  redacted?: number;
  problems?: FileProblem[];
}

/** Read from the raw words, so that even a command line that cannot be parsed fails in the right form. */
export function outputMode(words: readonly string[]): OutputMode {
  const flags = flagWords(words);
  return flags.includes("--json") ? "json" : flags.includes("--quiet") ? "quiet" : "text";
}

export async function outputMedium(): Promise<Medium> {
  if (!isTerminal(STDOUT)) return PIPE;
  const { terminal, thisScreen } = await import("./terminal.js");
  return terminal(thisScreen());
}

/** Returns false if the reader has gone. */
export function printView(view: View, medium: Medium): boolean {
  let output = "";
  let asides = "";
  for (const block of view) {
    if (block === false || block === null) continue;
    if (typeof block === "object" && "aside" in block) asides += `${harmless(block.aside)}\n`;
    else output += render(block, medium);
  }
  const stillRead = write(STDOUT, output);
  write(STDERR, asides);
  return stillRead;
}

export async function printAnswer(
  { value, view, ids, warnings = [], status = 0 }: Answer,
  mode: OutputMode,
): Promise<number> {
  if (mode === "json") {
    if (value !== PRINTED) write(STDOUT, jsonLine(value));
    return status;
  }
  const { id, items, total = 0, redacted, problems = [] } = value as Common;
  const remarks: View = [
    ...problems.map(({ file, line, message, unwritten }) => ({
      aside: unwritten ? message : `${file}:${line}: not taken in. ${message}`,
    })),
    ...warnings.map((aside) => ({ aside })),
    items !== undefined &&
      total > items.length && { aside: `Showing ${items.length} of ${total}. --limit 0 shows all.` },
    redacted !== undefined && { aside: `Redacted ${plural(redacted, "secret")} before storing.` },
  ];
  if (mode === "quiet") {
    const listed = ids ?? items?.map((item) => item.id) ?? (id === undefined ? [] : [id]);
    printView([...listed.map(oneLine), ...remarks], PIPE);
  } else {
    printView([...view(), ...remarks], await outputMedium());
  }
  return status;
}

/** The one place where a failure becomes output and an exit status. */
export function printFailure(thrown: unknown, mode: OutputMode): number {
  const error = asYardmasterError(thrown);
  // For a worker's loop, running out of tasks is the ordinary end.
  const goesUnsaid = mode === "quiet" && error.code === "NOTHING_TO_CLAIM";
  if (mode === "json") write(STDOUT, jsonLine({ error }));
  else if (!goesUnsaid) write(STDERR, harmless(`error: ${error.message}\nhint: ${error.hint}\n`));
  if (process.env.YD_DEBUG) console.error(thrown);
  return error.exitStatus;
}
