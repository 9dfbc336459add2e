import { join } from "node:path";
import { type Suite, type Yard, yd } from "../bench.js";
import { installPackage } from "../installed.js";
import { type CommandCase, commandCosts } from "../measure.js";
import { costTable, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

function everydayCases(yard: Yard): CommandCase[] {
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

/** With another agent holding many other files. */
function editHookCase(yard: Yard, reservations: number): CommandCase {
  const globs = Array.from({ length: reservations }, (_, index) => `lib/part-${index}/**`);
  yd(yard, ["tasks", "reserve", "--agent", "other", ...globs]);
  const payload = {
    cwd: yard.cwd,
    tool_name: "Edit",
    tool_input: { file_path: join(yard.cwd, "lib/free/a.ts") },
  };
  return {
    name: "yd hook claude-code PreToolUse",
    yard,
    input: JSON.stringify(payload),
    words: () => ["yd", "hook", "claude-code", "PreToolUse"],
  };
}

export const everyday: Suite = {
  name: "everyday",
  async run(bench) {
    const sizes = bench.options.sizes ?? [100, 10_000, 100_000];
    const installed = installPackage(bench);
    const fresh = installed.bytes();
    const cases = sizes.flatMap((size) => {
      const yard = withTasks(bench.yard(), SHAPES.mixed, size);
      return [...everydayCases(yard), editHookCase(yard, Math.min(Math.ceil(size / 10), 5000))];
    });
    costTable(
      "Everyday commands, from the installed package",
      sizes.map((size) => `${thousands(size)} tasks`),
      await commandCosts(
        bench,
        cases.map((each) => ({ ...each, packageFolder: installed.folder })),
      ),
    );
    const [before, after] = [fresh, installed.bytes()].map((bytes) => (bytes / 2 ** 20).toFixed(1));
    console.log(
      `\nWith its dependencies it takes ${before} MiB, and ${after} MiB with these verbs' code caches.`,
    );
  },
};
