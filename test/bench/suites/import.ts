import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { storeFile } from "../../../packages/memory-core/src/project/memory-folder.js";
import { builtCommand } from "../../support/built.js";
import type { Suite } from "../bench.js";
import { median, timed, weighed } from "../measure.js";
import { milliseconds, table, thousands, times } from "../report.js";
import { type Shape, writeGraph } from "../shapes.js";

const MOST_ROUNDS = 3;

/** Two different dependencies each, on tasks not far before. */
const TWO_EDGES: Shape = (index, _, random) => ({
  after: [1, 101].map((gap) => index - gap - Math.floor(random() * 100)).filter((target) => target >= 0),
});

/** How long one transaction of prepared inserts takes to put a store's rows into the same tables and indexes. */
async function bareInserts(store: string, copy: string, tables: readonly string[]): Promise<number> {
  const [from, to] = [new DatabaseSync(store), new DatabaseSync(copy)];
  to.exec("pragma journal_mode = wal; pragma synchronous = full");
  for (const { sql } of from.prepare("select sql from sqlite_schema where sql is not null").all())
    to.exec(sql);
  const batches = tables.map((name) => {
    const rows = from.prepare(`select * from ${name}`).all().map(Object.values);
    return { rows, insert: to.prepare(`insert into ${name} values (${rows[0]?.map(() => "?")})`) };
  });
  from.close();
  return timed(() => {
    to.exec("begin");
    for (const { rows, insert } of batches) for (const row of rows) insert.run(...row);
    to.exec("commit");
    to.close();
  });
}

export const importing: Suite = {
  name: "import",
  async run(bench) {
    const rows: string[][] = [];
    let smallest: number | undefined;
    for (const size of bench.options.sizes ?? [10_000, 100_000]) {
      const runs: Record<"first" | "again" | "bare" | "graph" | "peak", number>[] = [];
      for (let round = 0; round < Math.min(bench.options.rounds, MOST_ROUNDS); round++) {
        const yard = bench.yard();
        const memory = join(yard.cwd, "..", "memory");
        yard.env.YD_MEMORY = memory;
        const words = [builtCommand("yd"), "import", writeGraph(yard, TWO_EDGES, size), "--json"];
        const peaks: number[] = [];
        const run = (): number => peaks.push(weighed(bench, yard, words).peakMiB);
        const bare = (...tables: string[]): Promise<number> =>
          bareInserts(storeFile(memory), join(memory, `${tables.join("-")}.db`), tables);
        runs.push({
          first: await timed(run),
          again: await timed(run),
          bare: await bare("tasks", "dependencies", "journal"),
          graph: await bare("tasks", "dependencies"),
          peak: Math.max(...peaks),
        });
      }
      const middle = (figure: keyof (typeof runs)[number]): number =>
        median(runs.map((each) => each[figure]));
      const first = middle("first");
      smallest ??= first;
      rows.push([
        thousands(size),
        milliseconds(first),
        times(first / smallest),
        times(first / middle("bare")),
        times(first / middle("graph")),
        milliseconds(middle("again")),
        `${thousands(middle("peak"))} MiB`,
      ]);
    }
    table(
      "Importing a Beads file with two edges a task",
      [
        "Tasks",
        "Import",
        "Against the smallest",
        "Against bare inserts",
        "Against those without the journal",
        "Importing again",
        "Peak memory",
      ],
      rows,
    );
  },
};
