import { describe, expect, it } from "vitest";
import { HOUR } from "../../input/time.js";
import { statuses, twoWorkspaces } from "../workspaces.test-support.js";

const reasons = ({ memory }) => Object.fromEntries(memory.kept.map(({ id, reason }) => [id, reason]));

it("reverses this workspace's changes and lists them, leaving the other's and all decisions", async () => {
  const { here, there } = await twoWorkspaces("mine", "theirs", "dropped", "edited");
  await here.tasks.note("dropped", "a note that comes back");
  await here.checkpoints.save();
  await here.tasks.done("mine", { result: "shipped" });
  await here.tasks.remove("dropped");
  await here.tasks.add({ id: "new", title: "new" });
  await here.tasks.edit("edited", { title: "retitled" });
  await here.tasks.addDependencies("edited", ["new"]);
  await here.decisions.log({ topic: "store", decision: "SQLite", reasoning: "no server", task: "new" });
  await there.tasks.done("theirs");

  const { memory } = await here.checkpoints.restore("latest");

  expect(memory.reversed.map(({ id, change }) => `${id}: ${change}`)).toEqual([
    "mine: done -> open",
    "dropped: brought back",
    "new: removed",
    "edited: title, dependencies put back",
  ]);
  expect(await statuses(here)).toEqual({ mine: "open", theirs: "done", dropped: "open", edited: "open" });
  expect((await here.tasks.show("mine")).result).toBeNull();
  expect((await here.tasks.show("dropped")).notes).toMatchObject([{ text: "a note that comes back" }]);
  expect((await here.decisions.list()).total).toBe(1);
});

it("gives a task that was finished anew its first finisher back", async () => {
  const { here } = await twoWorkspaces("t");
  await here.as("agent-c").tasks.done("t");
  await here.checkpoints.save();
  await here.tasks.reopen("t");
  await here.tasks.done("t");
  await here.checkpoints.restore("latest");
  expect((await here.tasks.show("t")).finishedBy).toBe("agent-c");
});

it("takes in every workspace when asked, and undo gives their work back", async () => {
  const { here, there } = await twoWorkspaces("finished", "held");
  await here.checkpoints.save();
  await there.tasks.done("finished");
  await there.tasks.claim("held");

  expect(reasons(await here.checkpoints.restore("latest", { all: true }))).toEqual({
    held: "agent-b holds it",
  });
  expect(await statuses(here)).toEqual({ finished: "open", held: "claimed" });
  await here.checkpoints.undo();
  expect(await there.tasks.show("finished")).toMatchObject({ status: "done", finishedBy: "agent-b" });
});

describe("claims", () => {
  it("are never revived, by a restore or by undo", async () => {
    const { here } = await twoWorkspaces("before", "after");
    const { token } = await here.tasks.claim("before");
    await here.checkpoints.save();
    await here.tasks.done("before");
    await here.tasks.claim("after");

    await here.checkpoints.restore("latest");
    expect(await statuses(here)).toEqual({ before: "open", after: "open" });
    await expect(here.tasks.done("before", { token })).rejects.toMatchObject({ code: "CLAIM_LOST" });
    await here.checkpoints.undo();
    expect(await statuses(here)).toEqual({ before: "done", after: "open" });
  });

  it("that have lasted all along go on, with their renewed lease", async () => {
    const { scene, here } = await twoWorkspaces("t");
    const { token } = await here.tasks.claim("t");
    await here.checkpoints.save();
    scene.now += HOUR / 2;
    const { leaseExpiresAt } = await here.tasks.edit("t", { title: "retitled" });

    await here.checkpoints.restore("latest");
    expect(await here.tasks.show("t")).toMatchObject({ title: "t", status: "claimed", leaseExpiresAt });
    expect((await here.tasks.done("t", { token })).status).toBe("done");
  });

  it("of others do not stop a note from being taken back", async () => {
    const { here, there } = await twoWorkspaces("t");
    await there.tasks.claim("t");
    await here.checkpoints.save();
    await here.tasks.note("t", "a wrong lead");
    await here.checkpoints.restore("latest");
    expect(await there.tasks.show("t")).toMatchObject({ status: "claimed", assignee: "agent-b", notes: [] });
  });
});

describe("a task is kept and reported", () => {
  const cases = [
    {
      when: "the other workspace changed it later",
      mine: (tasks) => tasks.done("a"),
      theirs: (tasks) => tasks.note("a", "checked"),
      kept: { a: "agent-b changed it later from elsewhere" },
    },
    {
      when: "their work was started on the strength of it, however far down",
      given: (tasks) => tasks.addDependencies("b", ["a"]).then(() => tasks.addDependencies("c", ["b"])),
      mine: (tasks) => tasks.done("a").then(() => tasks.done("b")),
      theirs: (tasks) => tasks.claim("c"),
      kept: { b: "c was started on the strength of it", a: "b was started on the strength of it" },
    },
    {
      when: "their task depends on it and it would vanish",
      mine: (tasks) => tasks.add({ id: "new", title: "new" }),
      theirs: (tasks) => tasks.addDependencies("a", ["new"]),
      kept: { new: "a depends on it" },
    },
    {
      when: "their task is part of it",
      mine: (tasks) => tasks.add({ id: "new", title: "new" }),
      theirs: (tasks) => tasks.edit("a", { parent: "new" }),
      kept: { new: "a is part of it" },
    },
    {
      when: "they removed the parent that it had",
      given: (tasks) => tasks.edit("a", { parent: "b" }),
      mine: (tasks) => tasks.edit("a", { parent: null }),
      theirs: (tasks) => tasks.remove("b"),
      kept: { a: "its parent b is gone" },
    },
    {
      when: "putting it back would deadlock",
      given: (tasks) => tasks.addDependencies("a", ["b"]),
      mine: (tasks) => tasks.removeDependencies("a", ["b"]),
      theirs: (tasks) => tasks.addDependencies("b", ["a"]),
      kept: { a: expect.stringContaining("would deadlock") },
    },
    {
      when: "it would return unfinished under a parent that they finished",
      given: (tasks) => tasks.edit("a", { parent: "b" }),
      mine: (tasks) => tasks.remove("a"),
      theirs: (tasks) => tasks.done("b"),
      kept: { a: "putting it back would hold up b, which was started since" },
    },
    {
      when: "its old dependency would block a child that they claimed",
      given: (tasks) => tasks.edit("a", { parent: "b" }).then(() => tasks.addDependencies("b", ["c"])),
      mine: (tasks) => tasks.removeDependencies("b", ["c"]),
      theirs: (tasks) => tasks.claim("a"),
      kept: { b: "putting it back would hold up a, which was started since" },
    },
    {
      when: "it would be done again above a dependency that they gave its parent",
      given: (tasks) => tasks.edit("a", { parent: "b" }).then(() => tasks.done("a")),
      mine: (tasks) => tasks.reopen("a"),
      theirs: (tasks) => tasks.addDependencies("b", ["c"]),
      kept: { a: "it now waits for c" },
    },
  ];

  it.each(cases)("when $when", async ({ given, mine, theirs, kept }) => {
    const { here, there } = await twoWorkspaces("a", "b", "c");
    await given?.(here.tasks);
    await here.checkpoints.save();
    await mine(here.tasks);
    await theirs(there.tasks);
    const before = await here.tasks.list({ all: true });

    expect(reasons(await here.checkpoints.restore("latest"))).toEqual(kept);
    expect(await here.tasks.list({ all: true })).toEqual(before);
  });
});

it("reopens a task that the other workspace's work only waits for", async () => {
  const { here, there } = await twoWorkspaces("a");
  await here.checkpoints.save();
  await here.tasks.done("a");
  await there.tasks.add({ id: "next", title: "next", dependsOn: ["a"] });
  await here.checkpoints.restore("latest");
  expect((await there.tasks.next()).items.map(({ id }) => id)).toEqual(["a"]);
});
