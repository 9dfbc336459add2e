import fc from "fast-check";
import { expect, it } from "vitest";
import { YardmasterError } from "../../errors.js";
import { Memory } from "../../memory.js";
import { Scene } from "../../scene.test-support.js";
import { planMemoryRollback } from "./memory.js";

const IDS = ["a", "b", "c", "d"];
const VERBS = {
  add: (tasks, id) => tasks.add({ id, title: "added" }),
  addChild: (tasks, id, other) => tasks.add({ id, title: "child", parent: other }),
  claim: (tasks, id) => tasks.claim(id),
  done: (tasks, id) => tasks.done(id),
  doneWithResult: (tasks, id, other) => tasks.done(id, { result: other }),
  fail: (tasks, id) => tasks.fail(id),
  cancel: (tasks, id) => tasks.cancel(id),
  reopen: (tasks, id) => tasks.reopen(id),
  defer: (tasks, id) => tasks.defer(id),
  remove: (tasks, id) => tasks.remove(id),
  note: (tasks, id, other) => tasks.note(id, other),
  move: (tasks, id, other) => tasks.edit(id, { parent: id === other ? null : other }),
  link: (tasks, id, other) => tasks.addDependencies(id, [other]),
  unlink: async (tasks, id) => tasks.removeDependencies(id, (await tasks.show(id)).dependsOn),
};

const anyId = fc.constantFrom(...IDS);
const steps = (verbs) =>
  fc.array(fc.tuple(fc.constantFrom(...verbs), anyId, anyId), { maxLength: 10, size: "max" });
const setUp = steps(["move", "link", "done", "claim"]);
const work = steps(Object.keys(VERBS));

/** One workspace's agent. Checkpoints are bare journal positions, which spares each case its git processes. */
async function workspace(scene, name) {
  const session = await scene.session({ agent: name, cwd: scene.folder(name) });
  const { tasks } = new Memory(session);
  return {
    tasks,
    /** Returns the tasks that were changed. Refusals are part of the game. */
    async play(moves) {
      const changed = new Set();
      for (const [verb, id, other] of moves) {
        const before = await this.save();
        await VERBS[verb](tasks, id, other).catch((error) => {
          if (!(error instanceof YardmasterError) || error.exitStatus === 1) throw error;
        });
        if ((await this.save()) > before) changed.add(id);
      }
      return changed;
    },
    save: async () => (await session.write(async (tx) => ({ head: tx.head }), { dryRun: true })).head,
    /** Returns the position that undoes it. */
    async restore(position) {
      const before = await this.save();
      await session.write(async (tx) => {
        const actor = { caller: tx.caller, workspace: tx.workspace, env: {} };
        const plan = await planMemoryRollback(tx, actor, { position, all: false });
        await plan.apply(tx);
        return plan.outcome;
      });
      return before;
    },
    async state() {
      const { items } = await tasks.list({ all: true });
      const details = await Promise.all(items.map(({ id }) => tasks.show(id)));
      return Object.fromEntries(details.map((task) => [task.id, task]));
    },
  };
}

function inScene(check) {
  return async (...inputs) => {
    const scene = new Scene();
    const here = await workspace(scene, "agent-a");
    for (const id of IDS) await here.tasks.add({ id, title: id });
    await check(scene, here, ...inputs).finally(() => scene.dispose());
  };
}

/** What a task's own changes decide, as against what follows from its neighbours. */
function own(task) {
  if (task === undefined) return undefined;
  const { ready, deferred, children, dependents, obstacles, ...fields } = task;
  return fields;
}

/** A claim that has ended comes back as an open task. */
function withoutEndedClaims(state, since) {
  const lasted = ({ id, leaseExpiresAt }) => since[id]?.status === "claimed" && leaseExpiresAt !== null;
  return Object.values(state).map((task) => ({
    ...own(task),
    ...(task.status === "claimed" &&
      !lasted(task) && { status: "open", assignee: null, leaseExpiresAt: null }),
  }));
}

function lineOf(state, task) {
  return task ? [task, ...lineOf(state, state[task.parent])] : [];
}

function blockersOf(state, task) {
  const dependencies = lineOf(state, task).flatMap(({ dependsOn }) => dependsOn);
  return [
    ...dependencies.filter((id) => state[id]?.status !== "done"),
    ...task.children.filter((id) => !["done", "cancelled"].includes(state[id].status)),
  ];
}

/** Ordinary verbs can bring this about too, as by reopening a dependency. */
function workAboveUnfinished(state) {
  return Object.values(state)
    .filter(({ status }) => status === "claimed" || status === "done")
    .flatMap((task) => blockersOf(state, task).map((blocker) => `${task.id} above ${blocker}`));
}

function expectSoundGraph(state) {
  for (const task of Object.values(state)) {
    if (task.parent !== null) expect(state).toHaveProperty(task.parent);
    const isHidden = task.deferred || lineOf(state, task).some(({ status }) => status === "cancelled");
    const isFree = !isHidden && blockersOf(state, task).length === 0;
    if (task.status === "open") expect(task.ready).toBe(isFree);
  }
}

it("returns a lone workspace to the saved state, and undo brings it back", async () => {
  const check = async (_, here, before, after) => {
    await here.play(before);
    const [position, saved] = [await here.save(), await here.state()];
    await here.play(after);
    const changed = await here.state();

    const undo = await here.restore(position);
    const restored = await here.state();
    expect(Object.values(restored).map(own)).toEqual(withoutEndedClaims(saved, restored));
    for (const task of Object.values(restored))
      if (task.status === "claimed") expect(changed[task.id].status).toBe("claimed");
    expectSoundGraph(restored);

    await here.restore(undo);
    const undone = await here.state();
    expect(Object.values(undone).map(own)).toEqual(withoutEndedClaims(changed, restored));
    expectSoundGraph(undone);
  };
  await fc.assert(fc.asyncProperty(setUp, work, inScene(check)), { numRuns: 40 });
});

it("lets the other workspace's work stand, and puts no work above unfinished work", async () => {
  const check = async (scene, here, before, mine, theirs, theirsMeanwhile) => {
    const there = await workspace(scene, "agent-b");
    await here.play(before);
    let [position, saved] = [await here.save(), await here.state()];
    await here.play(mine);

    // The second round is an undo.
    for (const moves of [theirs, theirsMeanwhile]) {
      const theirTasks = await there.play(moves);
      const present = await here.state();
      position = await here.restore(position);
      const restored = await here.state();

      for (const id of theirTasks) expect(own(restored[id])).toEqual(own(present[id]));
      const excused = [...workAboveUnfinished(saved), ...workAboveUnfinished(present)];
      expect(workAboveUnfinished(restored).filter((pair) => !excused.includes(pair))).toEqual([]);
      expectSoundGraph(restored);
      saved = present;
    }
  };
  const few = work.map((moves) => moves.slice(0, 4));
  await fc.assert(fc.asyncProperty(setUp, work, few, few, inScene(check)), { numRuns: 60 });
});
