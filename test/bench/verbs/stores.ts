import { DatabaseSync } from "@photostructure/sqlite";
import { storeFile } from "../../../packages/memory-core/src/project/memory-folder.js";
import { type Bench, type Yard, yd } from "../bench.js";
import { prose, withEntries } from "../entries.js";
import { SHAPES, type Shape, seededRandom, withTasks } from "../shapes.js";

/** Its tasks are `g-0` and so on. */
export type Store = (bench: Bench, size: number) => Yard & { tasks: number };

function graph(shape: Shape): Store {
  return (bench, size) => {
    const yard = bench.yard();
    yard.env.YD_AGENT = "agent-a";
    return { ...withTasks(yard, shape, size), tasks: size };
  };
}

/** Runs a command `count` times, in one batch. */
function repeat<Filled extends Yard>(
  yard: Filled,
  count: number,
  words: (index: number) => string[],
): Filled {
  const lines = Array.from({ length: count }, (_, index) => `${JSON.stringify(words(index))}\n`);
  const failure = /^\{"error".*/m.exec(yd(yard, ["batch"], lines.join("")));
  if (failure) throw new Error(`Filling the store failed: ${failure[0]}`);
  return yard;
}

/** `size` tasks, and a tenth as many each of knowledge entries, decisions and others' messages. */
export const everything: Store = (bench, size) => {
  const yard = graph(SHAPES.mixed)(bench, size);
  withEntries(yard, size / 10);
  const random = seededRandom(size);
  repeat(yard, size / 10, (n) => ["decision", "log", `topic-${n}`, prose(random, 8), prose(random, 30)]);
  return repeat(yard, size / 10, (n) => [
    "share",
    "send",
    `peer-${n % 8}`,
    prose(random, 20),
    "--agent",
    `peer-${(n + 1) % 8}`,
  ]);
};

const GLOBS_A_CALL = 100;

const manyReservations: Store = (bench, size) =>
  repeat(graph(SHAPES.independent)(bench, 100), size / GLOBS_A_CALL, (call) => [
    ...["tasks", "reserve", "--agent", `peer-${call % 8}`, "--lease", "2h"],
    ...Array.from({ length: GLOBS_A_CALL }, (_, n) => `lib/part-${call}-${n}/**`),
  ]);

/** The entries are edits of a hundred tasks. They go straight into the table, as a million commits take too long. */
const longJournal: Store = (bench, size) => {
  const yard = graph(SHAPES.mixed)(bench, 100);
  const { folder } = JSON.parse(yd(yard, ["context", "init", "--json"]));
  const store = new DatabaseSync(storeFile(folder));
  store.exec(`
    with recursive counted (n) as (select 1 union all select n + 1 from counted where n < ${10 * size})
    insert into journal (seq, operation, at, agent, workspace, kind, record, action, before, after)
    select seq + n, seq + n, at, 'peer-' || (n % 8), workspace, 'task', 'g-' || (n % 100), 'edit',
      json_object('title', 'Title ' || (n - 100)), json_object('title', 'Title ' || n)
    from (select * from journal order by seq desc limit 1), counted`);
  store.close();
  return yard;
};

export const SHAPED_STORES: Readonly<Record<string, Store>> = {
  Chain: graph(SHAPES.chain),
  "Fan out": graph(SHAPES.fanOut),
  "Fan in": graph(SHAPES.fanIn),
  "Deep parents": graph(SHAPES.deepParents),
  "Mostly done": graph(SHAPES.mostlyDone),
  Reservations: manyReservations,
  Journal: longJournal,
};
