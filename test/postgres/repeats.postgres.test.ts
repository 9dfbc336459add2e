import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { Scene } from "../../packages/memory-core/src/scene.test-support.js";
import { Relay } from "../support/relay.js";

/** A memory that loses its connection, once, as the request that `cutAt` matches is sent. */
async function shaky() {
  const scene = new Scene();
  const relay = new Relay(inject("databaseUrl") as string);
  onTestFinished(() => relay.close());
  const memory = await scene.open({ env: { YD_DATABASE_URL: await relay.open() } });
  const cutAt = (end: RegExp, after = /./) => {
    const cut = { isMade: false, isArmed: false };
    relay.decide = (request) => {
      cut.isArmed ||= after.test(request);
      if (cut.isMade || !cut.isArmed || !end.test(request)) return "pass";
      cut.isMade = true;
      return "cut before";
    };
    return cut;
  };
  return { scene, memory, cutAt };
}

const END_OF_WRITE = /insert into commits/;
const END_OF_READ = /commit\0/;

test("a handoff whose write starts again has one file", async () => {
  const { scene, memory, cutAt } = await shaky();
  await memory.knowledge.set("deploys", "Tuesdays");
  const cut = cutAt(END_OF_WRITE);
  const { id } = await memory.handoffs.create({ summary: "Half done" });
  expect(cut.isMade).toBe(true);
  expect(readdirSync(join(scene.workspace, ".claude/handoffs"))).toEqual([`${id}.md`]);
});

test("an edit by hand whose write starts again still removes what it removed", async () => {
  const { scene, memory, cutAt } = await shaky();
  await memory.knowledge.set("other", "Anything");
  const file = join(scene.memoryFolder, "project_deploys.md");
  writeFileSync(file, "Tuesdays\n\nNever on Fridays\n");
  await memory.knowledge.list();
  writeFileSync(file, readFileSync(file, "utf8").replace("\n\nNever on Fridays", ""));
  const cut = cutAt(END_OF_WRITE);
  expect((await memory.knowledge.get("deploys")).body).toBe("Tuesdays");
  expect(cut.isMade).toBe(true);
});

test("upkeep that starts again reports each change once", async () => {
  const { memory, cutAt } = await shaky();
  await memory.knowledge.set("deploys", "Tuesdays only, after the stand-up.");
  await memory.knowledge.set("releases", "Tuesdays only, after the stand-up.");
  const { items } = await memory.upkeep.dedupe({ dryRun: true });
  expect(items).not.toEqual([]);
  const cut = cutAt(END_OF_WRITE);
  expect((await memory.upkeep.dedupe()).items).toEqual(items);
  expect(cut.isMade).toBe(true);
});

test("a read that starts again counts and tells each entry once", async () => {
  const { memory, cutAt } = await shaky();
  await memory.knowledge.set("deploys", "Tuesdays", { pinned: true });
  const reads: [RegExp, () => Promise<unknown>][] = [
    [/count\(/, () => memory.knowledge.list()],
    [/from "messages"/, async () => (await memory.upkeep.stats()).kinds],
    [/"name" not in/, async () => (await memory.context.briefing()).text],
  ];
  for (const [within, read] of reads) {
    const expected = await read();
    const cut = cutAt(END_OF_READ, within);
    expect(await read()).toEqual(expected);
    expect(cut.isMade).toBe(true);
  }
});
