import { setTimeout as pause } from "node:timers/promises";
import { sql } from "kysely";
import pg from "pg";
import { expect, inject, onTestFinished, test } from "vitest";
import { Scene } from "../../scene.test-support.js";

const SECRET = "the marmalade recipe";

async function withEntry() {
  const scene = new Scene();
  const memory = await scene.open();
  await memory.knowledge.set("pantry", SECRET);
  await memory.knowledge.set("pantry", "and more");
  await memory.knowledge.set("deploys", "Tuesdays");
  const session = await scene.session();
  const schema = session.setting.location.database?.schema;
  const client = new pg.Client(inject("databaseUrl"));
  await client.connect();
  onTestFinished(() => client.end());
  /** The tables whose files hold the text. */
  const holders = async () => {
    await client.query("checkpoint");
    const { rows } = await client.query(
      `select name from unnest($1::text[]) as name
        where position($2::bytea in pg_read_binary_file(pg_relation_filepath(name::regclass))) > 0`,
      [[`${schema}.documents`, `${schema}.journal`], SECRET],
    );
    return rows;
  };
  return { scene, memory, session, schema, client, holders };
}

test("a purge leaves nothing in the server's tables or statistics, though an older transaction was open", async () => {
  const { memory, schema, client, holders } = await withEntry();
  expect(await holders()).toHaveLength(2);
  await client.query(`analyze ${schema}.documents, ${schema}.journal`);
  await client.query("begin isolation level repeatable read; select 1");
  await Promise.all([
    memory.knowledge.forget("pantry", { purge: true }),
    pause(1000).then(() => client.query("commit")),
  ]);
  expect(await holders()).toEqual([]);
  const samples = await client.query("select pg_stats::text from pg_stats where schemaname = $1", [schema]);
  expect(JSON.stringify(samples.rows)).not.toContain(SECRET);
});

test("a purge that waits for a stalled reader holds up no one, and the server limits the stall", async () => {
  const { scene, memory, session } = await withEntry();
  const { purge, limit } = await session.read(async ({ db }) => {
    const purge = memory.knowledge.forget("pantry", { purge: true });
    await pause(1000);
    await (await scene.open()).decisions.log({ topic: "store", decision: "A server", reasoning: "Many" });
    const setting = sql`current_setting('idle_in_transaction_session_timeout')`.as("limit");
    return { purge, ...(await db.selectNoFrom(setting).executeTakeFirstOrThrow()) };
  });
  expect(limit).toBe("20s");
  expect(await purge).toMatchObject({ purged: true });
});
