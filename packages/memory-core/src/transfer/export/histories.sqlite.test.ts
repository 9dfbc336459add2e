import fc from "fast-check";
import { expect, it } from "vitest";
import { YardmasterError } from "../../errors.js";
import { DAY } from "../../input/time.js";
import type { Memory } from "../../memory.js";
import { Scene } from "../../scene.test-support.js";
import { exported, openClone, play, START, saved, steps } from "./clone.test-support.js";

/** The writes that only an export carries, beside those that `play` makes. */
const VERBS: ((memory: Memory, id: string) => Promise<unknown>)[] = [
  ({ tasks }, id) => tasks.done(id, { review: true }),
  (memory, id) => memory.as("reviewer").tasks.approve(id),
  ({ tasks }, id) => tasks.reject(id, "Not yet"),
  ({ tasks }, id) => tasks.fail(id, { reason: "Broke" }),
  ({ tasks }, id) => tasks.assign(id, "agent-b"),
  ({ tasks }, id) => tasks.edit(id, { labels: [id], files: [`${id}/**`], priority: 0 }),
  ({ tasks }, id) => tasks.reserve([`docs/${id}`]),
  ({ tasks }) => tasks.unreserve(),
  ({ share }, id) => share.write("agent-a", id),
  (memory, text) => memory.as("agent-b").share.send({ to: "all", text }),
  ({ share }) => share.ack("all"),
  ({ knowledge }, problem) => knowledge.addPitfall({ problem, solution: "Fix" }),
  ({ context }, id) => context.module(id, { summary: id }),
  ({ context }, summary) => context.wrap({ summary, nextSteps: ["Go on"] }),
  ({ upkeep }) => upkeep.maintain(),
  ({ upkeep }) => upkeep.undo(),
];

const period = fc.tuple(
  // A merge takes no task or edge away.
  steps.map((list) => list.filter(([verb]) => verb !== "remove" && verb !== "unlink")),
  fc.array(fc.tuple(fc.nat(VERBS.length - 1), fc.constantFrom(..."abc")), { minLength: 6, maxLength: 6 }),
  fc.constantFrom(1, 40 * DAY),
);

/** What a merge carries: not claims, which stay with the memory that granted them. */
async function work({ tasks, knowledge, decisions }: Memory) {
  const { items } = await tasks.list({ archived: true, all: true, limit: 0 });
  return {
    tasks: items.map(({ id, title, body, status, parent, dependsOn }) => ({
      ...{ id, title, body, parent, dependsOn },
      status: status === "claimed" ? "open" : status,
    })),
    knowledge: Object.fromEntries((await knowledge.list()).items.map(({ id, body }) => [id, body])),
    decisions: (await decisions.list()).items,
  };
}

it("restores any history exactly, loses nothing to an older export, and catches up from a newer one", async () => {
  const property = fc.asyncProperty(period, period, async (...periods) => {
    const scene = new Scene();
    const source = await openClone(scene, "source");
    await play(scene, source, START);
    const exports: string[] = [];
    for (const [common, others, pause] of periods) {
      await play(scene, source, common);
      scene.now += pause;
      for (const [verb, id] of others) {
        scene.now++;
        await VERBS[verb](source, id).catch((error) => expect(error).toBeInstanceOf(YardmasterError));
      }
      exports.push(await exported(source));
    }
    const [older, newer] = exports;

    const restored = await openClone(scene, "restored");
    for (const text of [newer, older]) {
      await restored.import(saved(scene, text));
      expect(await exported(restored)).toBe(newer);
    }
    // Every lease lapses, as a merge leaves a task with a live claim alone.
    scene.now += 4 * DAY;
    const follower = await openClone(scene, "follower");
    for (const text of exports) await follower.import(saved(scene, text));
    expect(await work(follower)).toEqual(await work(source));
    await scene.dispose();
  });
  await fc.assert(property, { numRuns: 3, endOnFailure: true });
});
