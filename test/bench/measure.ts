import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtCommand } from "../support/built.js";
import { type Bench, execute, type Yard } from "./bench.js";

const WARM_UP_ROUNDS = 2;

/** Code that gives its process's peak memory in KiB. On Linux, `maxRSS` starts from the size of the parent. */
export const PEAK_KIB =
  process.platform === "linux"
    ? '/VmHWM:\\s*(\\d+)/.exec(require("fs").readFileSync("/proc/self/status", "utf8"))[1]'
    : "String(process.resourceUsage().maxRSS)";

/** Runs Node with these arguments, and also gives its peak memory. */
export function weighed(
  bench: Bench,
  yard: Yard,
  words: readonly string[],
  input?: string,
): { stdout: string; peakMiB: number } {
  const scale = join(bench.root, "weigh.cjs");
  if (!existsSync(scale))
    writeFileSync(scale, `process.on("exit", () => require("fs").writeSync(2, "\\n" + ${PEAK_KIB}));`);
  const { stdout, stderr } = execute(yard, process.execPath, ["--require", scale, ...words], input);
  return { stdout, peakMiB: Number(stderr.split("\n").at(-1)) / 1024 };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median time of each job, in milliseconds. They take turns, so a busy machine slows all alike. */
export async function interleaved(
  rounds: number,
  jobs: readonly ((round: number) => unknown)[],
  warmUp = WARM_UP_ROUNDS,
): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < rounds + warmUp; round++) {
    for (const [index, job] of jobs.entries()) {
      const time = await timed(() => job(round));
      if (round >= warmUp) times[index]?.push(time);
    }
  }
  return times.map(median);
}

export interface CommandCase {
  name: string;
  yard: Yard;
  /** The command's name and arguments. `previous` is what the case before printed. */
  words(round: number, previous: string): string[];
  input?: string;
  /** Where the package is installed, if the clone's own build is not meant. */
  packageFolder?: string;
}

export interface CommandCost {
  name: string;
  ms: number;
  timesNode: number;
  peakMiB: number;
}

/** Times whole processes beside an empty Node process, then runs each once more to weigh it. */
export async function commandCosts(
  bench: Bench,
  cases: readonly CommandCase[],
  rounds = bench.options.rounds,
): Promise<{ nodeMs: number; costs: CommandCost[] }> {
  const empty = join(bench.root, "empty.cjs");
  writeFileSync(empty, "");

  let previous = "";
  const wordsOf = ({ words, packageFolder }: CommandCase, round: number): string[] => {
    const [command = "", ...rest] = words(round, previous);
    return [builtCommand(command, packageFolder), ...rest];
  };
  const run = (each: CommandCase, round: number): void => {
    previous = execute(each.yard, process.execPath, wordsOf(each, round), each.input).stdout.trim();
  };
  const emptyNode = (): unknown => execute({ cwd: bench.root, env: {} }, process.execPath, [empty]);
  const [nodeMs = 0, ...times] = await interleaved(rounds, [
    emptyNode,
    ...cases.map((each) => (round: number) => run(each, round)),
  ]);
  const costs = cases.map((each, index) => {
    const ms = times[index] ?? 0;
    const { stdout, peakMiB } = weighed(bench, each.yard, wordsOf(each, rounds + WARM_UP_ROUNDS), each.input);
    previous = stdout.trim();
    return { name: each.name, ms, timesNode: ms / nodeMs, peakMiB };
  });
  return { nodeMs, costs };
}
