import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { Scene } from "../../scene.test-support.js";
import { MIGRATIONS } from "../migrations.js";
import { kill, startModule } from "../processes.test-support.js";
import { backUp } from "./back-up.js";
import { Connection } from "./connection.js";
import { openSqlite } from "./open.js";

const FIRST = ["create table fruit (name text)", "insert into fruit values ('plum')"];
const SECOND = ["alter table fruit add column ripe integer", "insert into fruit values ('pear', 1)"];

const newFile = () => join(new Scene().folder("memory"), "store.db");
const open = (file: string, ...steps: string[][]) =>
  openSqlite({ file, clock: Date.now, migrations: steps.map((statements) => async () => statements) });
const migrate = async (file: string, ...steps: string[][]) => (await open(file, ...steps)).close();

function query(file: string, sql: string) {
  const connection = new Connection(file);
  try {
    return connection.rows(sql);
  } finally {
    connection.close();
  }
}

function expectFirstFormat(file: string) {
  expect(query(file, "select * from fruit")).toEqual([{ name: "plum" }]);
  expect(query(file, "select name from sqlite_schema")).toEqual([{ name: "fruit" }]);
  expect(query(file, "pragma user_version")).toEqual([{ user_version: 1 }]);
}

/** Kills a process whose last migration has spilled to disk and will never end. */
async function killWhileMigrating(file: string, earlier: string[][], growing: string) {
  const counting = "with recursive n(i) as (select 1 union all select i + 1 from n)";
  const endless = [
    `create table filler as ${counting} select zeroblob(4000) from n limit 9000`,
    `${counting} select max(i) from n`,
  ];
  const child = startModule(`
    import { openSqlite } from "./sqlite/open.ts";
    const migrations = ${JSON.stringify([...earlier, endless])}.map((statements) => async () => statements);
    await openSqlite({ file: ${JSON.stringify(file)}, clock: Date.now, migrations });`);
  await vi.waitFor(() => expect(statSync(growing).size).toBeGreaterThan(100_000), { timeout: 60_000 });
  await kill(child);
}

it("runs on a SQLite that keeps every commit when processes share a log", () => {
  const [{ version }] = query(":memory:", "select sqlite_version() as version");
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});

describe("migration", () => {
  it("applies each step once among many openers, after a private backup", async () => {
    const file = newFile();
    await migrate(file, FIRST);
    await Promise.all(Array.from({ length: 16 }, () => migrate(file, FIRST, SECOND)));

    expect(query(file, "select name from fruit")).toEqual([{ name: "plum" }, { name: "pear" }]);
    expect(query(file, "pragma journal_mode")).toEqual([{ journal_mode: "wal" }]);
    expectFirstFormat(`${file}.format-1.backup`);
    expect(statSync(`${file}.format-1.backup`).mode & 0o077).toBe(0);
  });

  it("applies each step once among many processes", async () => {
    const file = newFile();
    await migrate(file, FIRST);
    const start = `${file}.start`;
    const children = Array.from({ length: 4 }, () =>
      startModule(`
        import { existsSync } from "node:fs";
        import { setTimeout } from "node:timers/promises";
        import { openSqlite } from "./sqlite/open.ts";
        const migrations = ${JSON.stringify([FIRST, SECOND])}.map((statements) => async () => statements);
        console.log("ready");
        while (!existsSync(${JSON.stringify(start)})) await setTimeout(1);
        await (await openSqlite({ file: ${JSON.stringify(file)}, clock: Date.now, migrations })).close();`),
    );
    await Promise.all(children.map((child) => once(child.stdout, "data")));
    writeFileSync(start, "");

    expect(await Promise.all(children.map(async (child) => (await once(child, "exit"))[0]))).toEqual([
      0, 0, 0, 0,
    ]);
    expect(query(file, "select name from fruit")).toHaveLength(2);
  });

  it("changes nothing when a step fails", async () => {
    const file = newFile();
    await migrate(file, FIRST);
    await expect(migrate(file, FIRST, SECOND, ["drop table absent"])).rejects.toThrow();
    expectFirstFormat(file);
  });

  it("changes nothing when killed midway, and works the next time", async () => {
    const file = newFile();
    await migrate(file, FIRST);
    await killWhileMigrating(file, [FIRST, SECOND], `${file}-wal`);
    expectFirstFormat(file);
    await migrate(file, FIRST, SECOND);
    expect(query(file, "select name from fruit")).toHaveLength(2);
  });

  it("leaves no store when killed while making the first", async () => {
    const file = newFile();
    await killWhileMigrating(file, [FIRST], `${file}.partial`);
    expect(existsSync(file)).toBe(false);
    await migrate(file, FIRST);
    expectFirstFormat(file);
    expect(existsSync(`${file}.partial`)).toBe(false);
  });

  it("makes an older release refuse the store, even one that has it open", async () => {
    const file = newFile();
    const older = await open(file, FIRST);
    await migrate(file, FIRST, SECOND);
    await expect(older.read(async () => "read")).rejects.toMatchObject({ code: "STORE_TOO_NEW" });
    await older.close();
    await expect(open(file, FIRST)).rejects.toMatchObject({ code: "STORE_TOO_NEW" });
  });
});

describe("a damaged store", () => {
  const refusal = (file: string) => ({ code: "STORE_DAMAGED", message: expect.stringContaining(file) });
  const openReal = (file: string) => openSqlite({ file, clock: Date.now, migrations: MIGRATIONS });

  it.each([
    ["emptied", () => Buffer.alloc(0)],
    ["cut to one byte", (bytes) => bytes.subarray(0, 1)],
    ["cut in half", (bytes) => bytes.subarray(0, bytes.length / 2)],
    ["zeroed", (bytes) => bytes.fill(0)],
    ["overwritten behind its header", (bytes) => bytes.fill("x", 4096)],
  ])("is refused and left as it is when %s", async (_, damage) => {
    const scene = new Scene();
    const first = await scene.open();
    await first.tasks.add({ title: "Keep me" });
    const file = join(scene.folder("damaged"), "yardmaster.db");
    backUp(join(scene.memoryFolder, "yardmaster.db"), file);
    const damaged = damage(readFileSync(file));
    writeFileSync(file, damaged);

    const { tasks } = await scene.open({ memory: dirname(file) });
    await expect(tasks.list({})).rejects.toMatchObject(refusal(file));
    await expect(tasks.add({ title: "Another" })).rejects.toMatchObject(refusal(file));
    expect(readFileSync(file).equals(damaged)).toBe(true);
  });

  it("keeps its log, which may hold the only copy of the latest commits", async () => {
    const file = newFile();
    writeFileSync(file, "");
    writeFileSync(`${file}-wal`, "commits");
    await expect(openReal(file)).rejects.toMatchObject(refusal(file));
    expect(readFileSync(`${file}-wal`, "utf8")).toBe("commits");
  });

  it("is not started afresh behind a broken link", async () => {
    const file = newFile();
    symlinkSync(`${file}.elsewhere`, file);
    await expect(openReal(file)).rejects.toMatchObject(refusal(file));
    expect(readdirSync(dirname(file))).toEqual(["store.db"]);
  });

  it("gets no tables when it is another program's database", async () => {
    const file = newFile();
    query(file, "create table theirs (x)");
    await expect(openReal(file)).rejects.toMatchObject(refusal(file));
    expect(query(file, "select name from sqlite_schema")).toEqual([{ name: "theirs" }]);
  });
});

it("gives a failure while rows are read its result code", () => {
  const connection = new Connection(newFile());
  connection.exec("create table filler (bytes); pragma max_page_count = 4");
  const fill = () => connection.rows("insert into filler values (zeroblob(100000)) returning 1");
  expect(fill).toThrow(expect.objectContaining({ errcode: 13 }));
  connection.close();
});
