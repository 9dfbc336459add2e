import type { Suite } from "../bench.js";
import { withEntries } from "../entries.js";
import { commandCosts } from "../measure.js";
import { costTable, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

export const briefing: Suite = {
  name: "briefing",
  async run(bench) {
    const sizes = bench.options.sizes ?? [100, 10_000];
    const cases = sizes.map((size) => ({
      name: "agent-context",
      yard: withTasks(withEntries(bench.yard(), size), SHAPES.mixed, 10 * size),
      words: () => ["agent-context"],
    }));
    const settings = sizes.map((size) => `${thousands(size)} entries, ${thousands(10 * size)} tasks`);
    costTable("The briefing", settings, await commandCosts(bench, cases));
  },
};
