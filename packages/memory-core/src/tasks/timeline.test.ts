import { expect, it } from "vitest";
import { isoTime, MINUTE } from "../input/time.js";
import { withTasks } from "./fixture.test-support.js";

it("tells who held what, from when, and how it ended, newest first", async () => {
  const { scene, tasks, a, b } = await withTasks({ t: { body: '"token":"text"' }, unclaimed: {} });
  const start = scene.now;
  const at = (minutes: number) => isoTime(start + minutes * MINUTE);
  for (const step of [
    () => a.claim("t"),
    () => a.edit("t", { title: "Renamed" }),
    () => a.release("t"),
    () => b.claim("t"),
    () => b.done("t", { review: true }),
    () => a.reject("t", "Add tests"),
    () => b.claim("t"),
    () => a.done("unclaimed"),
  ]) {
    await step();
    scene.now += MINUTE;
  }
  const task = { task: "t", title: "Renamed" };
  expect(await tasks.timeline()).toEqual({
    total: 3,
    items: [
      { ...task, agent: "agent-b", from: at(6), until: null, outcome: null },
      { ...task, agent: "agent-b", from: at(3), until: at(4), outcome: "done" },
      { ...task, agent: "agent-a", from: at(0), until: at(2), outcome: "release" },
    ],
  });
});

it("ends a hold when its lease lapses or is taken over", async () => {
  const { scene, tasks, a, b } = await withTasks({ t: {} });
  const { leaseExpiresAt } = await a.claim({ id: "t", lease: "1m" });
  scene.now += 5 * MINUTE;
  expect((await tasks.timeline()).items).toMatchObject([{ until: leaseExpiresAt, outcome: "lapse" }]);
  await b.claim("t");
  expect((await tasks.timeline()).items).toMatchObject([
    { agent: "agent-b", until: null },
    { agent: "agent-a", outcome: "take over" },
  ]);
});

it("keeps the hold on a task that was removed", async () => {
  const { tasks, a } = await withTasks({ t: { title: "Gone" } });
  await a.claim("t");
  await a.remove("t");
  expect((await tasks.timeline()).items).toMatchObject([{ title: "Gone", outcome: "remove" }]);
});

it("lists the newest 500, and counts them all", async () => {
  const { tasks, a, b } = await withTasks({ t: {} });
  for (let round = 0; round < 500; round++) await a.claim("t").then(() => a.release("t"));
  await b.claim("t");
  const { items, total } = await tasks.timeline();
  expect([items.length, total, items[0]?.agent]).toEqual([500, 501, "agent-b"]);
});
