import pg from "pg";
import { Fleet } from "../../support/fleet.js";
import { PostgresServer, postgresPrograms } from "../../support/postgres-server.js";
import { Relay } from "../../support/relay.js";
import { type Bench, type Suite, type Yard, yd } from "../bench.js";
import { Batch } from "../live.js";
import { commandCosts, timed } from "../measure.js";
import { costTable, table, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

const FLEETS = [1, 8, 32];
const CYCLES = 1500;
const TROUBLED_TASKS = 10_000;

function yardOn(bench: Bench, url: string, tasks: number): Yard {
  const { cwd, env } = bench.yard();
  return withTasks({ cwd, env: { ...env, YD_DATABASE_URL: url, YD_PROJECT: cwd } }, SHAPES.mixed, tasks);
}

/** The same claims and finishes with no rule, no journal and no turns. */
async function bareQueueMs(url: string, size: number): Promise<number> {
  const pool = new pg.Pool({ connectionString: url, max: size });
  await pool.query(`drop table if exists queue; create table queue (id serial primary key, status text);
    create index on queue (id) where status = 'open'; insert into queue (status) select 'open' from generate_series(1, ${CYCLES})`);
  const clients = await Promise.all(Array.from({ length: size }, () => pool.connect()));
  const work = async (client: pg.PoolClient): Promise<void> => {
    for (;;) {
      const { rows } = await client.query(`update queue set status = 'claimed' where id =
        (select id from queue where status = 'open' order by id limit 1 for update skip locked) returning id`);
      if (rows.length === 0) return client.release();
      await client.query("update queue set status = 'done' where id = $1", [rows[0].id]);
    }
  };
  return timed(() => Promise.all(clients.map(work))).finally(() => pool.end());
}

async function throughput(bench: Bench, url: string): Promise<void> {
  const rows: string[][] = [];
  for (const size of FLEETS) {
    const ours = await new Fleet(yardOn(bench, url, CYCLES), size).drain();
    const bare = await bareQueueMs(url, size);
    rows.push([
      `${size}`,
      ...[ours, bare].map((ms) => thousands((1000 * CYCLES) / ms)),
      `${Math.round((100 * bare) / ours)}%`,
    ]);
  }
  table("Claim-and-finish cycles a second", ["Clients", "Yardmaster", "SKIP LOCKED queue", "Share"], rows);
}

async function roundTrips(bench: Bench, url: string): Promise<void> {
  const { cwd, env } = yardOn(bench, url, 100);
  const relay = new Relay(url);
  const batch = new Batch({ cwd, env: { ...env, YD_DATABASE_URL: await relay.open() } });
  await batch.ask("tasks", "add", "Connect");
  const rows: [string, number][] = [];
  for (const words of [
    ["tasks", "claim"],
    ["tasks", "done", "g-0"],
  ]) {
    relay.roundTrips = 0;
    await batch.ask(...words);
    rows.push([words[1] as string, relay.roundTrips]);
  }
  await batch.close();
  relay.close();
  table("Round trips on an open connection", ["Call", "Round trips"], rows);
}

async function freshCommands(bench: Bench, url: string): Promise<void> {
  const sizes = bench.options.sizes ?? [100, 100_000];
  const cases = sizes.flatMap((size) => {
    const yard = yardOn(bench, url, size);
    return [["next"], ["add", "More"]].map((words) => ({
      name: `agent-tasks ${words[0]}`,
      yard,
      words: () => ["agent-tasks", ...words],
    }));
  });
  costTable(
    "On PostgreSQL",
    sizes.map((size) => `${thousands(size)} tasks`),
    await commandCosts(bench, cases),
  );
}

async function throughTrouble(bench: Bench, server: PostgresServer): Promise<void> {
  const yard = yardOn(bench, server.url, TROUBLED_TASKS);
  const fleet = new Fleet(yard, 32, 20);
  const ms = await fleet.drainThroughTrouble(server, TROUBLED_TASKS);
  fleet.verify(yd(yard, ["export"]), TROUBLED_TASKS);
  console.log(
    `\n32 clients did ${thousands(TROUBLED_TASKS)} tasks once each and in order in ${Math.round(ms / 1000)} s, through a frozen client and a crash of the server.`,
  );
}

export const postgres: Suite = {
  name: "postgres",
  async run(bench) {
    if (postgresPrograms() === undefined)
      return console.log("\nPostgreSQL is not installed, so it was not measured.");
    const server = await PostgresServer.start();
    try {
      await throughput(bench, server.url);
      await roundTrips(bench, server.url);
      await freshCommands(bench, server.url);
      await throughTrouble(bench, server);
    } finally {
      server.dispose();
    }
  },
};
