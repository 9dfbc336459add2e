import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { isTooDeep, MOST_LEVELS } from "@yardmaster/formats";
import type * as z from "zod";
import { YardmasterError } from "../../errors.js";
import type { Fields } from "../../store/journal.js";
import { readSource } from "../source-file.js";

const MOST_NAMED = 10;
/** JSON allows these as they are, but terminals obey the first and some readers end a line at the others. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

export interface BadLine {
  line: number;
  reason: string;
}

export function jsonLine(value: object): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(UNSAFE, escaped)}\n`;
}

/** By UTF-16 code unit, whatever the locale or the database's collation. */
export function compare(one: string, other: string): number {
  return one < other ? -1 : Number(one > other);
}

export function unfit(reason: string): YardmasterError {
  return new YardmasterError("BAD_FILE", reason, "Mend the line.");
}

export function parseWith<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (issue !== undefined) throw unfit([issue.path.join("."), issue.message].filter(Boolean).join(": "));
  return data as Value;
}

function parseObject(text: string): Fields {
  if (/^([<=>|])\1{6}/.test(text)) throw unfit("It is a merge marker.");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's message quotes the line, which may hold a secret.
  }
  if (typeof value !== "object" || value === null) throw unfit("It is not a JSON object.");
  if (isTooDeep(value)) throw unfit(`It is nested over ${MOST_LEVELS} levels deep.`);
  return value as Fields;
}

/** Hands over each line's object. Returns the lines that hold none, or that `take` refused. */
export function readJsonLines(file: string, take: (value: Fields, line: number) => void): Promise<BadLine[]> {
  return readSource(file, async () => {
    const bad: BadLine[] = [];
    let line = 0;
    for await (const text of createInterface({ input: Readable.from(textOf(file)), crlfDelay: Infinity })) {
      line++;
      try {
        if (text.trim() !== "") take(parseObject(text), line);
      } catch (error) {
        if (!(error instanceof YardmasterError)) throw error;
        bad.push({ line, reason: error.message });
      }
    }
    return bad;
  });
}

async function* textOf(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const bytes of createReadStream(file)) yield decoder.decode(bytes, { stream: true });
}

export function refuseBadLines(file: string, bad: readonly BadLine[], hint: string): void {
  if (bad.length === 0) return;
  const named = bad.slice(0, MOST_NAMED).map(({ line, reason }) => `${file}:${line}: ${reason}`);
  if (bad.length > MOST_NAMED) named.push(`${bad.length - MOST_NAMED} more lines are unreadable.`);
  throw new YardmasterError("BAD_FILE", named.join("\n"), hint);
}
