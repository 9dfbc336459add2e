import { execute, type Suite, yd } from "../bench.js";
import { interleaved } from "../measure.js";
import { milliseconds, table, thousands, times } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

const TASKS = 1000;
const JOBS = 4;
const ROUNDS = 5;

/** Run in a process of its own: starting a child costs more the larger its parent is. */
const SPAWN_BARE = `let left = ${TASKS};
  const next = () => left-- > 0 && require("child_process").spawn("true").on("close", next);
  for (let job = 0; job < ${JOBS}; job++) next();`;

export const runner: Suite = {
  name: "runner",
  async run(bench) {
    const yards = Array.from({ length: ROUNDS + 1 }, () => withTasks(bench.yard(), SHAPES.mixed, TASKS));
    const run = (): unknown =>
      yd(yards.pop() ?? bench.yard(), ["tasks", "run", "--jobs", String(JOBS), "--", "true"]);
    const empty = bench.yard();
    const spawnBare = (): unknown => execute(empty, process.execPath, ["-e", SPAWN_BARE]);
    const [bare = 0, ours = 0] = await interleaved(ROUNDS, [spawnBare, run], 1);
    table(
      `The runner, over ${thousands(TASKS)} tasks`,
      [`Spawning \`true\` from Node, ${JOBS} at once`, `\`run --jobs ${JOBS} -- true\``, "Ratio"],
      [[milliseconds(bare), milliseconds(ours), times(ours / bare)]],
    );
  },
};
