import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import type { Suite, Yard } from "../bench.js";
import { timed } from "../measure.js";
import { milliseconds, table, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";
import { startWriter, WRITES_PER_BURST, type Writer } from "../writers.js";

const ROUND_MS = 500;
const MOST_ROUNDS = 11;
const COMPETITORS = 8;

interface Round {
  writes: number;
  ms: number;
  /** The least busy writer's writes, over an equal share. */
  leastShare: number;
  slowestBurstMs: number;
}

/** One row a commit, in the store's own journal and sync modes. */
function bareWriter({ cwd }: Yard): Writer {
  const database = new DatabaseSync(join(cwd, "bare.db"));
  database.exec("pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on");
  database.exec("create table notes (id integer primary key, text text)");
  const insert = database.prepare("insert into notes (text) values (?)");
  return {
    async burst() {
      for (let count = 0; count < WRITES_PER_BURST; count++) insert.run("A short note.");
    },
    close: async () => database.close(),
  };
}

async function race(writers: readonly Writer[]): Promise<Round> {
  const started = performance.now();
  const bursts = await Promise.all(
    writers.map(async (writer) => {
      const times: number[] = [];
      while (performance.now() - started < ROUND_MS * Math.sqrt(writers.length))
        times.push(await timed(writer.burst));
      return times;
    }),
  );
  const total = bursts.flat().length;
  return {
    writes: total * WRITES_PER_BURST,
    ms: performance.now() - started,
    leastShare: (Math.min(...bursts.map(({ length }) => length)) * writers.length) / total,
    slowestBurstMs: Math.max(...bursts.flat()),
  };
}

export const writes: Suite = {
  name: "writes",
  async run(bench) {
    const [size = 10_000] = bench.options.sizes ?? [];
    const teams = new Map([["Bare SQLite commits", [bareWriter(bench.yard())]]]);
    for (const through of ["library", "batch"] as const) {
      for (const count of [1, COMPETITORS]) {
        const yard = withTasks(bench.yard(), SHAPES.mixed, size);
        const writers = Array.from({ length: count }, (_, index) =>
          startWriter(yard, through, `agent-${index}`),
        );
        teams.set(`${count} through the ${through}`, writers);
      }
    }
    const rounds = new Map([...teams.keys()].map((name): [string, Round[]] => [name, []]));
    for (let round = -2; round < Math.min(bench.options.rounds, MOST_ROUNDS); round++) {
      for (const [name, writers] of teams) {
        const outcome = await race(writers);
        if (round >= 0) rounds.get(name)?.push(outcome);
      }
    }
    await Promise.all([...teams.values()].flat().map((writer) => writer.close()));

    // A median would leave out the rounds in which the store is backed up.
    const rate = (all: readonly Round[] = []): number =>
      (1000 * all.reduce((sum, { writes }) => sum + writes, 0)) / all.reduce((sum, { ms }) => sum + ms, 0);
    const percent = (share: number): string => `${Math.round(share * 100)}%`;
    const [bare] = rounds.values();
    table(
      `Durable writes (add, claim, done, log and send in turn), beside ${thousands(size)} tasks`,
      ["Processes", "A second", "Of bare", "Least share in any round", `Slowest ${WRITES_PER_BURST} writes`],
      [...rounds].map(([name, all]) => [
        name,
        thousands(rate(all)),
        percent(rate(all) / rate(bare)),
        percent(Math.min(...all.map(({ leastShare }) => leastShare))),
        milliseconds(Math.max(...all.map(({ slowestBurstMs }) => slowestBurstMs))),
      ]),
    );
  },
};
