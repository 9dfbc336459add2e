import { appendFileSync } from "node:fs";
import { type Suite, type Yard, yd } from "../bench.js";
import { prose, withEntries } from "../entries.js";
import { Batch } from "../live.js";
import { type CommandCase, commandCosts, interleaved, timed } from "../measure.js";
import { costTable, milliseconds, table, thousands } from "../report.js";
import { seededRandom } from "../shapes.js";

export const search: Suite = {
  name: "search",
  async run(bench) {
    const sizes = bench.options.sizes ?? [100, 10_000];
    const random = seededRandom(1);
    const question = (words = 5): string => prose(random, words);
    const cases: CommandCase[] = [];
    const rows: string[][] = [];
    for (const size of sizes) {
      const yard = withEntries(bench.yard(), size);
      const building = await timed(() => yd(yard, ["knowledge", "search", question()]));
      const inBatch = await timesInBatch(yard, bench.options.rounds, question);
      rows.push([thousands(size), ...[building, ...inBatch].map(milliseconds)]);

      const { file } = JSON.parse(yd(yard, ["knowledge", "get", "topic-0", "--json"]));
      cases.push(
        { name: "agent-context search", yard, words: () => ["agent-context", "search", question()] },
        {
          name: "agent-context search (after a hand edit)",
          yard,
          words: () => {
            appendFileSync(file, `${question()}\n`);
            return ["agent-context", "search", question()];
          },
        },
      );
    }
    const settings = sizes.map((size) => `${thousands(size)} entries`);
    costTable("Search", settings, await commandCosts(bench, cases));
    const columns = ["Entries", "Building the index", "Two words", "Five words", "With a typo"];
    table("Search inside `yd batch`", columns, rows);
  },
};

async function timesInBatch(
  yard: Yard,
  rounds: number,
  question: (words?: number) => string,
): Promise<number[]> {
  const batch = new Batch(yard);
  try {
    const queries = [() => question(2), question, () => `${question()}x`];
    return await interleaved(
      rounds,
      queries.map((query) => () => batch.ask("context", "search", query())),
    );
  } finally {
    await batch.close();
  }
}
