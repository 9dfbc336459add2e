import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Yard } from "./bench.js";
import { startYd } from "./live.js";

const CYCLES_PER_BURST = 4;
export const WRITES_PER_BURST = 5 * CYCLES_PER_BURST;

export interface Writer {
  /** Resolves when all its writes are acknowledged. */
  burst(): Promise<void>;
  close(): Promise<void>;
}

/** The same five writes as `library-writer.mjs` makes. */
function batchLines(id: string): string[] {
  return [
    ["tasks", "add", id, "A follow-up"],
    ["tasks", "claim", id],
    ["tasks", "done", id, "--result", "It works."],
    ["decision", "log", id, "Do it", "It is best"],
    ["share", "send", "all", "The schema has changed."],
  ].map((words) => JSON.stringify(words));
}

/** A process of its own that writes when told to. */
export function startWriter(yard: Yard, through: "library" | "batch", agent: string): Writer {
  const named = { ...yard, env: { ...yard.env, YD_AGENT: agent } };
  const child =
    through === "batch"
      ? startYd(named, ["batch"])
      : spawn(process.execPath, [join(import.meta.dirname, "library-writer.mjs")], named);
  child.stderr.on("data", (text) => process.stderr.write(text));
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let made = 0;
  return {
    async burst() {
      const ids = Array.from({ length: CYCLES_PER_BURST }, () => `${agent}-${made++}`);
      const lines = through === "batch" ? ids.flatMap(batchLines) : [ids.join(" ")];
      child.stdin.write(`${lines.join("\n")}\n`);
      for (const line of lines) {
        const { value } = await answers.next();
        if (value === undefined || value.startsWith('{"error"')) throw new Error(`${line} failed: ${value}`);
      }
    },
    async close() {
      child.stdin.end();
      await once(child, "close");
    },
  };
}
