import { spawn } from "node:child_process";
import { once } from "node:events";
import { type Suite, yd } from "../bench.js";
import { interleaved } from "../measure.js";
import { milliseconds, table, thousands, times } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

const TASKS = 1000;
const JOBS = 4;
const ROUNDS = 5;

async function spawnBare(): Promise<void> {
  let left = TASKS;
  const worker = async (): Promise<void> => {
    while (left-- > 0) await once(spawn("true"), "close");
  };
  await Promise.all(Array.from({ length: JOBS }, worker));
}

export const runner: Suite = {
  name: "runner",
  async run(bench) {
    const yards = Array.from({ length: ROUNDS + 1 }, () => withTasks(bench.yard(), SHAPES.mixed, TASKS));
    const run = (): unknown =>
      yd(yards.pop() ?? bench.yard(), ["tasks", "run", "--jobs", String(JOBS), "--", "true"]);
    const [bare = 0, ours = 0] = await interleaved(ROUNDS, [spawnBare, run], 1);
    table(
      `The runner, over ${thousands(TASKS)} tasks`,
      [`Spawning \`true\` from Node, ${JOBS} at once`, `\`run --jobs ${JOBS} -- true\``, "Ratio"],
      [[milliseconds(bare), milliseconds(ours), times(ours / bare)]],
    );
  },
};
