import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import type { Memory } from "../../memory.js";
import { Scene } from "../../scene.test-support.js";
import { exported, openClone, play, START, steps } from "../export/clone.test-support.js";
import { Local } from "./local-facts.js";

const fileOf = (memory: Memory) => join(memory.workspace, "yardmaster.jsonl");
const read = (memory: Memory) => readFileSync(fileOf(memory), "utf8");

/** Each syncs, gets the other's lines in the worst form that git could give them, and syncs again. */
async function exchange(a: Memory, b: Memory) {
  await a.sync();
  await b.sync();
  const union = read(a) + read(b);
  writeFileSync(fileOf(a), union);
  writeFileSync(fileOf(b), (union + union).split("\n").reverse().join("\r\n"));
  return [await a.sync(), await b.sync()];
}

async function pair() {
  const scene = new Scene();
  const [a, b] = [await openClone(scene, "a"), await openClone(scene, "b")];
  await play(scene, a, [
    ...START,
    ["learn", "a", "", "first\nsecond\nthird"],
    ["learn", "d", "", "private words"],
  ]);
  await exchange(a, b);
  return { scene, a, b };
}

/** Has the work done after the sync has read the store, and before it writes. It would wait for ever on a held turn. */
async function syncDuring(memory: Memory, work: () => Promise<unknown>) {
  const { read } = Local;
  const spy = vi.spyOn(Local, "read").mockImplementationOnce(async (...given) => {
    const local = await read(...given);
    await work();
    return local;
  });
  return memory.sync().finally(() => spy.mockRestore());
}

async function shown(memory: Memory) {
  const { items } = await memory.tasks.list({ all: true, limit: 0 });
  const knowledge = (await memory.knowledge.list()).items.map(({ id, body }) => [id, body]);
  const tasks = items.map(({ id, title, status, parent, dependsOn }) => [
    id,
    title,
    status.replace("claimed", "open"),
    parent,
    dependsOn,
  ]);
  return [tasks.sort(), knowledge.sort(), new Set((await memory.decisions.list({ limit: 0 })).items)];
}

it("brings two clones to the same state, whatever each did offline", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(steps, steps), { minLength: 1, maxLength: 2 }), async (rounds) => {
      const { scene, a, b } = await pair();
      for (const [first, second] of rounds) {
        await play(scene, a, first);
        scene.now -= 5000;
        await play(scene, b, second);
        await exchange(a, b);
        expect(read(a)).toBe(read(b));
        expect(await shown(a)).toEqual(await shown(b));
        for (const clone of [a, b])
          expect(await clone.sync()).toMatchObject({ received: 0, sent: 0, written: [] });
      }
      await scene.dispose();
    }),
    { numRuns: 15 },
  );
});

it("keeps edits to different fields, and both appends to one topic", async () => {
  const { a, b } = await pair();
  await a.tasks.edit("a", { title: "renamed" });
  await b.tasks.done("a");
  await a.knowledge.set("x", "from a\n\n```\nrun()\n```");
  await b.knowledge.set("x", "from b\n\n```\nrun()\nstop()\n```");
  await exchange(a, b);
  expect(await b.tasks.show("a")).toMatchObject({ title: "renamed", status: "done" });
  expect((await b.knowledge.get("x")).body).toBe(
    "first\nsecond\nthird\n\nfrom a\n\n```\nrun()\n```\n\nfrom b\n\n```\nrun()\nstop()\n```",
  );
});

it("does not bring back a line that one side changed while the other appended", async () => {
  const { a, b } = await pair();
  await a.knowledge.set("x", "first\n2nd\nthird", { replace: true });
  await b.knowledge.set("x", "fourth");
  await exchange(a, b);
  const { body } = await b.knowledge.get("x");
  expect(body).toMatch(/^first\n2nd\nthird\n/);
  expect(body).toContain("fourth");
});

it("leaves out claims and user entries, and lets a claim outlast a sync", async () => {
  const { a, b } = await pair();
  const before = read(a);
  await a.tasks.claim("a");
  await a.knowledge.set("me", "likes tabs", { type: "user" });
  await exchange(a, b);
  expect(read(b)).toBe(before);
  expect(await a.tasks.show("a")).toMatchObject({ status: "claimed" });
});

it("carries a purge and what was written after it, and is not set back by an old file", async () => {
  const { scene, a, b } = await pair();
  const old = read(a);
  await play(scene, a, [
    ["purge", "", "", ""],
    ["learn", "d", "", "anew"],
    ["remove", "b", "", ""],
    ["done", "a", "", "ok"],
  ]);
  await exchange(a, b);
  expect(read(b) + (await exported(b))).not.toContain("private words");
  expect((await b.knowledge.get("y")).body).toBe("anew");
  writeFileSync(fileOf(b), old);
  expect(await b.sync()).toMatchObject({ received: 0 });
  expect(read(b)).toBe(read(a));
});

it("drops the same edge in both clones when their edges would deadlock", async () => {
  const { scene, a, b } = await pair();
  await play(scene, a, [["link", "a", "b", ""]]);
  await play(scene, b, [["link", "b", "a", ""]]);
  const [here, there] = await exchange(a, b);
  expect(here?.settled).toEqual([{ id: expect.any(String), reason: expect.stringContaining("deadlock") }]);
  expect(there?.settled).toEqual(here?.settled);
});

it("rewrites a file whose lines are doubled, and not one that only has other line endings", async () => {
  const { a } = await pair();
  await a.tasks.edit("a", { title: "缓存\r\n" });
  await a.sync();
  const tidy = read(a);
  writeFileSync(fileOf(a), tidy.replaceAll("\n", "\r\n"));
  expect(await a.sync()).toMatchObject({ written: [] });
  writeFileSync(fileOf(a), tidy + tidy);
  expect(await a.sync()).toMatchObject({ sent: 0, written: [fileOf(a)] });
  expect(read(a)).toBe(tidy);
});

it("leaves a file with a bad line as it is", async () => {
  const { a } = await pair();
  const text = `<<<<<<< HEAD\n${read(a)}`;
  writeFileSync(fileOf(a), text);
  await expect(a.sync()).rejects.toMatchObject({
    code: "BAD_FILE",
    message: expect.stringContaining(":1: "),
  });
  expect(read(a)).toBe(text);
});

it("ends with one tombstone when a clone appended to a topic that the other purged", async () => {
  const { scene, a, b } = await pair();
  await play(scene, a, [["learn", "d", "", "more"]]);
  await play(scene, b, [["purge", "", "", ""]]);
  await exchange(a, b);
  expect(read(a)).toBe(read(b));
  expect(read(a)).not.toContain("private words");
});

it("keeps a teammate's task although one of the same id came and went here", async () => {
  const { scene, a, b } = await pair();
  await play(scene, b, [["add", "d", "", "theirs"]]);
  await play(scene, a, [
    ["add", "d", "", "ours"],
    ["remove", "d", "", ""],
  ]);
  await exchange(a, b);
  expect(await a.tasks.show("d")).toMatchObject({ title: "theirs" });
});

it("brings two clones to the same state, whatever is done during a sync", async () => {
  await fc.assert(
    fc.asyncProperty(steps, steps, async (theirs, meanwhile) => {
      const { scene, a, b } = await pair();
      await play(scene, b, theirs);
      await b.sync();
      writeFileSync(fileOf(a), read(b));
      const other = await openClone(scene, "a");
      // A purge waits for readers to finish.
      const possible = meanwhile.filter(([verb]) => verb !== "purge");
      await syncDuring(a, () => play(scene, other, possible));
      await exchange(a, b);
      expect(read(a)).toBe(read(b));
      expect(await shown(a)).toEqual(await shown(b));
      await scene.dispose();
    }),
    { numRuns: 5 },
  );
});

it("keeps what others write during a sync, to the very records that it brings", async () => {
  const { scene, a, b } = await pair();
  await b.tasks.edit("a", { title: "renamed" });
  await b.knowledge.set("x", "from b");
  await b.sync();
  writeFileSync(fileOf(a), read(b));
  const other = await openClone(scene, "a");
  await syncDuring(a, async () => {
    await other.tasks.done("a");
    await other.knowledge.set("x", "meanwhile");
  });
  expect(await a.tasks.show("a")).toMatchObject({ title: "renamed", status: "done" });
  expect((await a.knowledge.get("x")).body).toMatch(/from b\s+meanwhile/);
});

it("does not bring an edge that deadlocks with one made during the sync", async () => {
  const { scene, a, b } = await pair();
  await b.tasks.addDependencies("a", ["b"]);
  await b.sync();
  writeFileSync(fileOf(a), read(b));
  const other = await openClone(scene, "a");
  const { settled } = await syncDuring(a, () => other.tasks.addDependencies("b", ["a"]));
  expect(settled).toMatchObject([{ reason: expect.stringContaining("deadlock") }]);
});

it("does not take what another sync brought meanwhile for a change made here", async () => {
  const { scene, a, b } = await pair();
  await play(scene, a, [["describe", "a", "", "first"]]);
  await play(scene, b, [["describe", "a", "", "second"]]);
  await b.sync();
  const second = join(scene.root, "second.jsonl");
  writeFileSync(second, read(b));
  await play(scene, b, [["describe", "a", "", "third"]]);
  scene.now += 1000;
  const other = await openClone(scene, "a");
  await syncDuring(a, () => other.sync({ file: second }));
  await exchange(a, b);
  expect(await a.tasks.show("a")).toMatchObject({ body: "third" });
});

it("makes ready the same tasks as in the clone that they came from", async () => {
  const { a, b } = await pair();
  await a.tasks.done("c");
  await a.tasks.add({ id: "epic", title: "Epic", dependsOn: ["a"] });
  await a.tasks.add({ id: "part", title: "Part", parent: "epic" });
  await a.tasks.add({ id: "free", title: "Free", dependsOn: ["c"] });
  await a.tasks.edit("b", { parent: "epic" });
  await exchange(a, b);
  const ready = async () =>
    (await b.tasks.list()).items
      .filter(({ ready }) => ready)
      .map(({ id }) => id)
      .sort();
  expect(await ready()).toEqual(["a", "free"]);
  await b.tasks.done("a");
  expect(await ready()).toEqual(["b", "free", "part"]);
});
