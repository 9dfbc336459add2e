import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, execute, type Suite } from "../bench.js";
import { median, timed } from "../measure.js";
import { backlog } from "../peers/backlog.js";
import { Contestant, VERBS, type Verb } from "../peers/contestant.js";
import { taskMaster } from "../peers/task-master.js";
import { taskwarrior } from "../peers/taskwarrior.js";
import { generateGraph, type Tool } from "../peers/tracker.js";
import { yardmaster } from "../peers/yardmaster.js";
import { milliseconds, table, thousands, times } from "../report.js";

const MOST_ROUNDS = 15;
/** The time that one tool gets at one size, spread over the rounds. A slow one sits some out, but never the first. */
const ALLOWANCE_MS = 30_000;
/** Above this, Backlog.md's launcher is too small a part of its time to be worth timing it twice. */
const MOST_TASKS_FOR_NATIVE = 1000;

/** Lets the contestants take turns, so that a busy machine slows all alike. Returns the time of an empty Node process. */
async function race(bench: Bench, contestants: readonly Contestant[]): Promise<number> {
  const empty = join(bench.root, "empty.cjs");
  writeFileSync(empty, "");
  const emptyTimes: number[] = [];
  const rounds = Math.min(bench.options.rounds, MOST_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    for (const contestant of contestants) {
      if (contestant.spentMs > (ALLOWANCE_MS * round) / rounds) continue;
      emptyTimes.push(await timed(() => execute({ cwd: bench.root, env: {} }, process.execPath, [empty])));
      contestant.takeTurn();
    }
  }
  return median(emptyTimes);
}

async function compare(bench: Bench, size: number, tools: readonly Tool[]): Promise<void> {
  const graph = generateGraph(bench.yard(), size);
  const ours = new Contestant(yardmaster, bench.yard(), graph);
  const contestants = [ours, ...tools.map((tool) => new Contestant(tool, bench.yard(), graph))];
  const nodeMs = await race(bench, contestants);

  const cell = (contestant: Contestant, verb: Verb): string => {
    const [ms, ourMs] = [contestant.ms(verb), ours.ms(verb)];
    if (ms === undefined || ourMs === undefined) return "none";
    if (contestant === ours) return times(ms / nodeMs);
    const verdict = ms >= ourMs ? `ours ${times(ms / ourMs)} faster` : `ours ${times(ourMs / ms)} slower`;
    return `${times(ms / nodeMs)} (${verdict})`;
  };
  table(
    `Beside the peers at ${thousands(size)} tasks, as multiples of an empty Node process (${milliseconds(nodeMs)})`,
    ["Tool", "Add", "Next", "Claim", "Done", "Log a decision", "Rounds"],
    contestants.map((each) => [each.tool.name, ...VERBS.map((verb) => cell(each, verb)), each.turns]),
  );
}

export const peers: Suite = {
  name: "peers",
  async run(bench) {
    const scratch = bench.options.peers;
    if (scratch === undefined) return console.log("\nThe peers are left out: give --peers SCRATCH_FOLDER.");
    const { onPath, native } = backlog(scratch);
    const warrior = taskwarrior(scratch);
    const others = [taskMaster(scratch), ...(warrior ? [warrior] : [])];
    for (const size of bench.options.sizes ?? [100, 10_000])
      await compare(bench, size, [onPath, ...(size <= MOST_TASKS_FOR_NATIVE ? [native] : []), ...others]);
    console.log("\nNo peer can send a message, or check a file before an edit.");
    if (!warrior) console.log("Taskwarrior is left out: `apt-get download` did not bring its package.");
  },
};
