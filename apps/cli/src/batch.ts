import { YardmasterError } from "@yardmaster/memory-core";
import { asYardmasterError, badInput } from "@yardmaster/memory-core/app-support";
import type { Context } from "./context.js";
import { answer } from "./dispatch.js";
import { jsonLine } from "./output/escape.js";
import { STDOUT, write } from "./output/streams.js";
import { asText, linesOf } from "./parsing/standard-input.js";

/** Room for a command with several texts at their own limit. */
const LONGEST_LINE_MIB = 64;

/** Answers each line of standard input in turn, until it ends or nobody reads the answers. */
export async function serveBatch(context: Context): Promise<void> {
  let number = 0;
  for await (const bytes of linesOf(process.stdin, LONGEST_LINE_MIB * 2 ** 20)) {
    number++;
    let value: object;
    try {
      if (bytes === null) throw lineTooLong(number);
      const line = asText(`Line ${number}`, bytes).trim();
      if (line === "") continue;
      ({ value } = await answer(wordsOf(line, number), context));
    } catch (error) {
      value = { error: asYardmasterError(error) };
    }
    if (!write(STDOUT, jsonLine(value))) break;
  }
}

function lineTooLong(number: number): YardmasterError {
  return new YardmasterError(
    "LIMIT_EXCEEDED",
    `Line ${number} is over the limit of ${LONGEST_LINE_MIB} MiB.`,
    "Write one command a line.",
  );
}

function wordsOf(line: string, number: number): string[] {
  const hint = 'Write one JSON array of arguments a line, such as ["tasks","claim"].';
  let words: unknown;
  try {
    words = JSON.parse(line);
  } catch (error) {
    throw badInput(`Line ${number} is not JSON: ${(error as Error).message}.`, hint);
  }
  if (
    !Array.isArray(words) ||
    words.length === 0 ||
    !words.every((word) => ["string", "number"].includes(typeof word))
  ) {
    throw badInput(`Line ${number} is not a list of arguments.`, hint);
  }
  const [program, ...rest] = words.map(String) as [string, ...string[]];
  return program === "yd" ? rest : [program.replace(/^agent-/, ""), ...rest];
}
