import { type Bench, execute, type Suite } from "../bench.js";
import { interleaved } from "../measure.js";
import { milliseconds, table, thousands } from "../report.js";
import { type Case, chosen } from "../verbs/case.js";
import { CASES, NOT_TIMED } from "../verbs/cases.js";
import { batch, commands, mcp } from "../verbs/interfaces.js";
import { Sampler } from "../verbs/sampler.js";
import { everything } from "../verbs/stores.js";

async function timeAtSize(bench: Bench, cases: readonly Case[], size: number): Promise<void> {
  const { rounds } = bench.options;
  const yard = everything(bench, size);
  const sampler = new Sampler(yard, rounds);
  const command = commands(yard);
  const lasting = [batch(yard), sampler.library, await mcp(yard)];
  const rows: string[][] = [];
  try {
    for (const each of cases) {
      const cells = [`\`${each.name}\``];
      for (const through of [command, ...lasting]) cells.push(await sampler.cell(each, through));
      rows.push(cells.toSpliced(2, 0, mebibytes(command.peakMiB())));
    }
  } finally {
    for (const through of lasting) await through.close();
  }
  const [nodeMs = 0] = await interleaved(rounds, [() => execute(yard, process.execPath, ["--eval", ""])]);
  table(
    `Every verb at ${thousands(size)} tasks, with a tenth as many entries, decisions and messages (an empty Node process: ${milliseconds(nodeMs)})`,
    ["Verb", "Command or hook", "Its peak", "Batch", "Library", "MCP"],
    [...rows, ["Peak over all of these", "", "", ...lasting.map((each) => mebibytes(each.peakMiB()))]],
  );
}

function mebibytes(amount: number): string {
  return `${thousands(amount)} MiB`;
}

export const verbs: Suite = {
  name: "verbs",
  async run(bench) {
    const cases = chosen(CASES, bench.options.verbs);
    if (cases.length === 0) return console.log("\nNo verb matches. Name them like tasks/add, or share.");
    for (const size of bench.options.sizes ?? [100, 10_000, 100_000]) await timeAtSize(bench, cases, size);
    if (bench.options.verbs === undefined)
      table("Verbs not timed here", ["Verb", "Why"], Object.entries(NOT_TIMED));
  },
};
