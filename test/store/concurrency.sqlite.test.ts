import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const { DatabaseSync } = createRequire(import.meta.url)("@photostructure/sqlite");

/** A `yd batch` process that has started up, so that several can be set off at one instant. */
async function standBy(box: Sandbox) {
  const child = box.start(["batch"]);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (...words: string[]) => {
    child.stdin.write(`${JSON.stringify(words)}\n`);
    return JSON.parse((await answers.next()).value);
  };
  await ask("--version");
  return { child, ask };
}

it("lets sixteen processes be the first to use a store, round after round", async () => {
  const box = new Sandbox();
  const racers = await Promise.all(Array.from({ length: 16 }, () => standBy(box)));
  for (let round = 0; round < 30; round++) {
    const project = `--project=round-${round}`;
    const answers = await Promise.all(
      racers.map(({ ask }, at) => ask("tasks", "add", `t${at}`, "First", project)),
    );
    expect(answers.filter(({ error }) => error)).toEqual([]);
    expect(await racers[0].ask("tasks", "list", project)).toMatchObject({ total: 16 });
  }
});

it("gives a new repository one memory when many commands find it at once", async () => {
  const box = new Sandbox();
  box.repository();
  const racers = await Promise.all(Array.from({ length: 8 }, () => standBy(box)));
  await Promise.all(racers.map(({ ask }) => ask("tasks", "add", "First")));
  expect(await box.json(["tasks", "list"])).toMatchObject({ total: 8 });
});

it("keeps every acknowledged write through frequent log resets and kills", async () => {
  const box = new Sandbox();
  box.env.YD_MEMORY = box.path("../memory");
  await box.json(["tasks", "list"]);
  const store = new DatabaseSync(box.path("../memory/yardmaster.db"));
  const writers = await Promise.all(Array.from({ length: 8 }, () => standBy(box)));
  const resets = setInterval(() => store.exec("pragma wal_checkpoint(truncate)"), 2);

  const acknowledged: string[] = [];
  await Promise.all(
    writers.map(async ({ child, ask }) => {
      for (let turn = 0; turn < 40; turn++) acknowledged.push((await ask("tasks", "add", "Work")).id);
      child.stdin.write('["tasks","add","Cut off"]\n'.repeat(50));
      await once(child.stdout, "data");
      child.kill("SIGKILL");
      await once(child, "exit");
    }),
  ).finally(() => clearInterval(resets));

  const ids = (sql: string) =>
    store
      .prepare(sql)
      .all()
      .map(({ id }) => id)
      .sort();
  expect(ids("select id from tasks where title = 'Work'")).toEqual(acknowledged.sort());
  expect(ids("select record as id from journal where kind = 'task'")).toEqual(ids("select id from tasks"));
  expect(store.prepare("pragma integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
  store.close();
});
