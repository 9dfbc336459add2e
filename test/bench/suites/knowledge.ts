import type { Suite } from "../bench.js";
import { withEntries } from "../entries.js";
import { type CommandCase, commandCosts } from "../measure.js";
import { costTable, thousands } from "../report.js";

export const knowledge: Suite = {
  name: "knowledge",
  async run(bench) {
    const sizes = bench.options.sizes ?? [100, 10_000];
    const cases = sizes.flatMap((size): CommandCase[] => {
      const yard = withEntries(bench.yard(), size);
      return [
        {
          name: "agent-knowledge get",
          yard,
          words: (round) => ["agent-knowledge", "get", `topic-${round + 1}`],
        },
        {
          name: "agent-knowledge set (adding)",
          yard,
          words: () => ["agent-knowledge", "set", "topic-0", "One more fact."],
        },
        {
          name: "agent-knowledge set (hand-written)",
          yard,
          words: (round) => ["agent-knowledge", "set", `topic-${round + 1}`, "One more fact."],
        },
        {
          name: "agent-knowledge set (new topic)",
          yard,
          words: (round) => ["agent-knowledge", "set", `fresh-${round}`, "A first fact."],
        },
      ];
    });
    costTable(
      "Knowledge",
      sizes.map((size) => `${thousands(size)} entries`),
      await commandCosts(bench, cases),
    );
  },
};
