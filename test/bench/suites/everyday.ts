import type { Suite, Yard } from "../bench.js";
import { type CommandCase, commandCosts } from "../measure.js";
import { costTable, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

export function everydayCases(yard: Yard): CommandCase[] {
  const cases: Omit<CommandCase, "yard">[] = [
    { name: "agent-tasks add", words: (round) => ["agent-tasks", "add", `Follow-up ${round}`] },
    { name: "agent-tasks next", words: () => ["agent-tasks", "next"] },
    { name: "agent-share send", words: () => ["agent-share", "send", "all", "The schema has changed."] },
    { name: "agent-tasks claim", words: () => ["agent-tasks", "claim", "--quiet"] },
    {
      name: "agent-tasks done",
      words: (_, claimed) => ["agent-tasks", "done", claimed, "--result", "It works."],
    },
    {
      name: "agent-decision log",
      words: (round) => ["agent-decision", "log", `topic-${round}`, "Do it", "It is best"],
    },
  ];
  return cases.map((each) => ({ ...each, yard }));
}

export const everyday: Suite = {
  name: "everyday",
  async run(bench) {
    const sizes = bench.options.sizes ?? [100, 100_000];
    const cases = sizes.flatMap((size) => everydayCases(withTasks(bench.yard(), SHAPES.mixed, size)));
    costTable(
      "Everyday commands",
      sizes.map((size) => `${thousands(size)} tasks`),
      await commandCosts(bench, cases),
    );
  },
};
