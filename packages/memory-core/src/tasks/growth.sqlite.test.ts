import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test, vi } from "vitest";
import type { Memory } from "../memory.js";
import { storeFile } from "../project/memory-folder.js";
import { Scene } from "../scene.test-support.js";
import { Connection } from "../store/sqlite/connection.js";
import { refusal } from "./fixture.test-support.js";
import { withGraph } from "./graph/shapes.test-support.js";

/** The statements that a call runs, and how many rows they give in all. */
async function watch(call: () => Promise<unknown>) {
  const spy = vi.spyOn(Connection.prototype, "rows");
  try {
    await call();
    return {
      statements: [...spy.mock.calls],
      rows: spy.mock.results.reduce((sum, { value }) => sum + (value?.length ?? 0), 0),
    };
  } finally {
    spy.mockRestore();
  }
}

test("everyday verbs reach every row through an index", async () => {
  const scene = new Scene();
  const memory = await scene.open({ agent: "agent-a" });
  const { tasks, share, decisions } = memory;
  await tasks.add({ id: "epic", title: "Epic" });
  const { statements } = await watch(async () => {
    await tasks.add({ id: "a", title: "A", parent: "epic", files: ["src/a/**"] });
    await tasks.add({ id: "b", title: "B", parent: "epic", dependsOn: ["a"] });
    await tasks.next();
    await tasks.claim();
    await tasks.reserve(["docs/a.md"]);
    await tasks.unreserve(["docs/a.md"]);
    await tasks.note("a", "Half done");
    await tasks.why("b");
    await tasks.done("a");
    await tasks.claim("b");
    await tasks.show("b");
    await tasks.log("b");
    await tasks.cancel("b");
    await tasks.reopen("b");
    await tasks.remove("b");
    await refusal(tasks.done("mistyped"));
    await decisions.log({ topic: "store", decision: "SQLite", reasoning: "No server" });
    await share.send({ to: "agent-a", text: "Hello" });
    await share.inbox();
    await share.ack("all");
  });

  const store = new DatabaseSync(storeFile(scene.memoryFolder));
  const tables = store.prepare("select name from sqlite_schema where type = 'table'").all();
  const names = [...tables.map(({ name }) => name), "task", "child", "above", "held"];
  const scanning = statements.filter(([sql, parameters = []]) => {
    const steps = store.prepare(`explain query plan ${sql}`).all(...parameters);
    // A scan in an index's order stops at its limit, or only counts the ready tasks.
    const isBounded = /order by "seq" desc limit/.test(sql);
    return steps.some(
      ({ detail }) =>
        names.includes(/^SCAN (\w+)/.exec(detail)?.[1]) &&
        !detail.includes("tasks_in_claim_order") &&
        !(isBounded && detail.startsWith("SCAN journal")),
    );
  });
  store.close();
  expect(statements.length).toBeGreaterThan(50);
  expect(scanning.map(([sql]) => sql)).toEqual([]);
});

describe("the rows read do not grow with", () => {
  async function expectLevel(
    fill: (size: number) => Promise<Memory>,
    call: (memory: Memory) => Promise<unknown>,
  ) {
    const rowsAt = async (size: number) => {
      const memory = await fill(size);
      await memory.tasks.add({ id: "new", title: "New" });
      return (await watch(() => call(memory))).rows;
    };
    expect(await rowsAt(1000)).toBe(await rowsAt(500));
  }

  test("the chain in whose middle a task gains a dependency", () =>
    expectLevel(
      (size) => withGraph(size, (index) => (index === 0 ? {} : { after: [`g-${index - 1}`] })),
      ({ tasks }) => tasks.addDependencies("g-250", ["new"]),
    ));

  test("the tasks that wait for one that gains a dependency", () =>
    expectLevel(
      (size) => withGraph(size, (index) => (index === 0 ? {} : { after: ["g-0"] })),
      ({ tasks }) => tasks.addDependencies("g-0", ["new"]),
    ));

  test("the ancestors of a new task", () =>
    expectLevel(
      (size) => withGraph(size, (index) => (index === size - 1 ? {} : { parent: `g-${index + 1}` })),
      ({ tasks }) => tasks.add({ title: "Leaf", parent: "g-0" }),
    ));

  test("others' reservations, when one is given up", () =>
    expectLevel(
      async (size) => {
        const memory = await new Scene().open({ agent: "agent-a" });
        await memory.as("agent-b").tasks.reserve(Array.from({ length: size }, (_, n) => `lib/${n}/**`));
        await memory.tasks.reserve(["src/**"]);
        return memory;
      },
      ({ tasks }) => tasks.unreserve(),
    ));
});

test("a sync does not read the history of what is as it was last synced", async () => {
  const memory = await new Scene().open();
  await memory.tasks.add({ id: "a", title: "A" });
  const historiesRead = async () => {
    const { statements } = await watch(() => memory.sync());
    return statements.filter(([sql]) => sql.includes('from "journal" where "record" in')).length;
  };
  expect(await historiesRead()).toBe(1);
  expect(await historiesRead()).toBe(0);
});
