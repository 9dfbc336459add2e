import fc from "fast-check";
import { expect, it } from "vitest";
import { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";
import type { Reader } from "../store/engine.js";
import { entriesAfter, type Fields } from "../store/journal.js";
import { idsOf } from "./fixture.test-support.js";
import { selectTasks } from "./lookup.js";
import { Model } from "./model.test-support.js";
import { VERBS } from "./model-verbs.test-support.js";
import { DEPENDENCY, TASK } from "./records.js";

type VerbName = keyof typeof VERBS;

const NOT_HOLDER = ["TASK_CLAIMED", "CLAIM_LOST"];
const COMMON: VerbName[] = [
  "claim",
  "claimBest",
  "done",
  "done",
  "link",
  "move",
  "move",
  "reopen",
  "claim",
  "submit",
  "submit",
  "approve",
];

const id = fc.constantFrom("p", "q", "r", "s", "t", "u");
const calls = (verbs: VerbName[], length: number) =>
  fc.array(
    fc.record({
      verb: fc.constantFrom(...verbs),
      agent: fc.constantFrom("agent-a", "agent-b"),
      id,
      other: id,
      amount: fc.integer({ min: 1, max: 4 }),
      pause: fc.constantFrom(0, 0, 1, 2),
    }),
    { minLength: length, maxLength: length },
  );

async function expectAgreement(memory: Memory, model: Model) {
  const { tasks } = memory;
  const ready = model.ready();
  const { items } = await tasks.list({ all: true });
  expect(
    items.map(({ id, status, ready, parent, dependsOn }) => ({ id, status, ready, parent, dependsOn })),
  ).toEqual(
    model.tasks
      .toSorted((x, y) => x.priority - y.priority)
      .map((task) => ({
        id: task.id,
        status: task.status,
        ready: ready.includes(task),
        parent: task.parent,
        dependsOn: task.dependsOn.toSorted(),
      })),
  );
  expect(await idsOf(memory.as("agent-b").tasks.next())).toEqual(
    ready.filter((task) => model.isFreeFor(task, "agent-b")).map(({ id }) => id),
  );
  for (const task of model.tasks) {
    const { obstacles } = await tasks.why(task.id);
    expect(obstacles.map(({ id }) => id).sort()).toEqual(model.obstacles(task).sort());
  }
  const status = await tasks.status();
  expect(status.ready).toBe(ready.length);
  expect(status.stuck.map(({ id }) => id)).toEqual(model.stuck());
  expect(status.criticalPath).toHaveLength(model.longestChain());
}

async function expectJournalToReplay(reader: Reader) {
  const unjournalled = new Set<string>([
    "leaseExpiresAt",
    "leaseMs",
    ...(TASK.derived ?? []),
    ...(DEPENDENCY.derived ?? []),
  ]);
  const journalled = (fields: object) =>
    Object.fromEntries(Object.entries(fields).filter(([field]) => !unjournalled.has(field)));

  const replayed = new Map<string, Fields>();
  for (const { record, before, after } of await entriesAfter(reader, 0, [TASK.name, DEPENDENCY.name])) {
    expect(replayed.has(record)).toBe(before !== null);
    if (before !== null) expect(replayed.get(record)).toMatchObject(journalled(before));
    if (after === null) replayed.delete(record);
    else replayed.set(record, { ...replayed.get(record), ...journalled(after) });
  }
  const stored = new Map<string, Fields>();
  for (const task of await selectTasks(reader.db.selectFrom("tasks"))) stored.set(task.id, journalled(task));
  for (const row of await reader.db.selectFrom("dependencies").selectAll().execute()) {
    stored.set(`${row.task} ${row.dependsOn}`, journalled(row));
  }
  expect(replayed).toEqual(stored);
}

it("agrees with a naive model of the rules, and its journal replays to the same rows", async () => {
  const opening = calls(["add", "add", "addChild", "addAfter"], 12);
  const play = calls([...(Object.keys(VERBS) as VerbName[]), ...COMMON], 50);
  const accepted = new Set<VerbName>();
  const property = fc.asyncProperty(opening, play, async (first, rest) => {
    const scene = new Scene();
    const session = await scene.session();
    const memory = new Memory(session);
    let model = new Model(scene.now);

    const tokens = new Map<string, string>();
    for (const drawn of [...first, ...rest]) {
      const call = { ...drawn, token: tokens.get(drawn.id) ?? "none" };
      scene.now += call.pause;
      model.now = scene.now;
      const next = model.copy();
      const expected = VERBS[call.verb].model(next, call) ?? (next.deadlocks() ? "CYCLE" : undefined);
      const refused = await VERBS[call.verb].real(memory.as(call.agent).tasks, call).then(
        ({ id, token }) => void (token && tokens.set(id, token)),
        (error) => (NOT_HOLDER.includes(error.code) ? "NOT_HOLDER" : (error.code ?? error)),
      );
      expect(refused, JSON.stringify(call)).toBe(expected);
      if (refused !== undefined) continue;
      model = next;
      accepted.add(call.verb);
      await expectAgreement(memory, model);
    }
    await session.read(expectJournalToReplay);
    await scene.dispose();
  });
  await fc.assert(property, { numRuns: 25, endOnFailure: true });
  // Agreeing only on refusals would show little.
  expect(accepted.size).toBeGreaterThan(Object.keys(VERBS).length - 5);
});
