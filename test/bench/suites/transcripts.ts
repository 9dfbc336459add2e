import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { builtCommand } from "../../support/built.js";
import type { Suite, Yard } from "../bench.js";
import { commandCosts, interleaved, weighed } from "../measure.js";
import { costTable, milliseconds, table, times } from "../report.js";

const MEGABYTES = 600;
const CAPTURE_ROUNDS = 3;

const PARSE_ONLY = `
const input = require("node:fs").createReadStream(process.argv[1]);
require("node:readline").createInterface({ input }).on("line", (line) => JSON.parse(line));`;

function line(type: string, message: object, more: object = {}): string {
  const envelope = {
    sessionId: "long",
    cwd: "/app",
    gitBranch: "main",
    timestamp: "2026-01-05T10:00:00.000Z",
  };
  return `${JSON.stringify({ type, ...envelope, message, ...more })}\n`;
}

/** A prompt, then a read, an edit and a test run that fails now and then: about 2 kB a line. */
function turn(number: number): string {
  const file = { file_path: `/app/src/module-${number % 300}.ts` };
  const source = `export const value${number} = compute("input", { retries: 3 });\n`.repeat(40);
  const calls = [
    ["Read", file],
    ["Edit", file],
    ["Bash", { command: "npm test" }],
  ] as const;
  const steps = calls.map(([name, input]) => {
    const id = `${name}-${number}`;
    const usage = { input_tokens: 4, cache_read_input_tokens: 50_000, output_tokens: 200 };
    const text = `The root cause is a stale value in module ${number}. I fixed it, and the tests still need to run.`;
    const result = {
      type: "tool_result",
      tool_use_id: id,
      content: source,
      is_error: name === "Bash" && number % 7 === 0,
    };
    return (
      line("assistant", { id, usage, content: [{ type: "text", text }] }) +
      line("assistant", { id, usage, content: [{ type: "tool_use", id, name, input }] }) +
      line("user", { content: [result] }, { toolUseResult: { stdout: source } })
    );
  });
  return line("user", { content: `Fix module ${number}` }) + steps.join("");
}

function generate(file: string, megabytes: number): void {
  for (let number = 0, bytes = 0; bytes < megabytes * 1e6; number++) {
    const text = turn(number);
    appendFileSync(file, text);
    bytes += text.length;
  }
}

export const transcripts: Suite = {
  name: "transcripts",
  async run(bench) {
    const file = join(bench.root, "long.jsonl");
    generate(file, MEGABYTES);
    const save = ["save", "--session", file];

    const peakMiB = { parse: 0, save: 0 };
    const weigh = (job: keyof typeof peakMiB, yard: Yard, words: string[]): void => {
      peakMiB[job] = Math.max(peakMiB[job], Math.round(weighed(bench, yard, words).peakMiB));
    };
    // Each capture has a project of its own, so none can resume another.
    const yard = bench.yard();
    const yards = [yard, ...Array.from({ length: CAPTURE_ROUNDS - 1 }, () => bench.yard())];
    const [parseMs = 0, saveMs = 0] = await interleaved(
      CAPTURE_ROUNDS,
      [
        () => weigh("parse", yard, ["--eval", PARSE_ONLY, file]),
        (round) => weigh("save", yards[round] ?? yard, [builtCommand("agent-context"), ...save]),
      ],
      0,
    );
    table(
      `A ${MEGABYTES} MB transcript`,
      ["Job", "Time", "Against parsing", "Peak memory"],
      [
        ["Only parsing its lines", milliseconds(parseMs), times(1), `${peakMiB.parse} MiB`],
        ["`agent-context save`", milliseconds(saveMs), times(saveMs / parseMs), `${peakMiB.save} MiB`],
      ],
    );

    const words = (round: number): string[] => {
      appendFileSync(file, line("user", { content: `One more thing, number ${round}` }));
      return ["agent-context", ...save];
    };
    costTable(
      "Saving again",
      ["After one more line"],
      await commandCosts(bench, [{ name: "agent-context save", yard, words }]),
    );
  },
};
