import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { builtCommand } from "../support/built.js";
import type { Yard } from "./bench.js";

export function startYd(
  yard: Yard,
  words: readonly string[],
  nodeFlags: readonly string[] = [],
): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [...nodeFlags, builtCommand("yd"), ...words], yard);
}

/** A `yd batch` process to put questions to, one at a time. */
export class Batch {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #answers: AsyncIterator<string>;

  constructor(yard: Yard, nodeFlags: readonly string[] = []) {
    this.#child = startYd(yard, ["batch"], nodeFlags);
    this.#answers = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  async ask<Answer = { id: string }>(...words: string[]): Promise<Answer> {
    this.#child.stdin.write(`${JSON.stringify(words)}\n`);
    const answer = JSON.parse((await this.#answers.next()).value);
    if (answer.error) throw new Error(`${words.join(" ")} failed: ${answer.error.message}`);
    return answer;
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await once(this.#child, "close");
  }
}
