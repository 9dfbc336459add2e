import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { tasks } from "./commands.js";

it("offers no descendant of a blocked parent, and names the cause", async () => {
  const sandbox = new Sandbox();
  await sandbox.batch(
    tasks(
      "add build Build",
      "add ship Ship build",
      "add child Pack --parent ship",
      "add leaf Label --parent child",
    ),
  );
  const blocked = { error: { code: "TASK_BLOCKED", message: expect.stringContaining("waits for build") } };
  expect(await sandbox.batch(tasks("next", "claim child", "claim leaf", "done build", "next"))).toMatchObject(
    [{ items: [{ id: "build" }] }, blocked, blocked, { unblocked: ["leaf"] }, { items: [{ id: "leaf" }] }],
  );
});

it("refuses loops of parent links and dependencies, and every view agrees on what is left", async () => {
  const sandbox = new Sandbox();
  await sandbox.batch(tasks("add p Parent", "add c Child --parent p"));
  const loop = { error: { code: "CYCLE", message: expect.stringMatching(/p -> c -> p|c -> p -> c/) } };
  expect(await sandbox.batch(tasks("dep add p c", "dep add c p", "edit p --parent c"))).toMatchObject([
    loop,
    loop,
    loop,
  ]);
  expect((await sandbox.run(["tasks", "graph"])).stdout).toMatch(/p \[blocked\].*\n.*c \[ready\]/);
  expect(await sandbox.batch(tasks("next", "why p", "claim"))).toMatchObject([
    { items: [{ id: "c" }] },
    { ready: false, obstacles: [{ kind: "child", id: "c" }] },
    { id: "c" },
  ]);
});

it.each(["cancel", "fail", "remove"])(
  "lists a task as stuck after %s of its dependency, with a way out",
  async (verb) => {
    const sandbox = new Sandbox();
    const [, , , status, freed] = await sandbox.batch(
      tasks("add a First", "add b Second a", `${verb} a`, "status", "dep rm b a"),
    );
    expect(status.stuck).toMatchObject([
      { id: "b", blockedBy: "a", wayOut: expect.stringContaining("`agent-tasks dep rm b a`") },
    ]);
    expect(freed.ready).toBe(true);
  },
);

it("never gives a removed task's id to a new one", async () => {
  const sandbox = new Sandbox();
  const [first, second] = await sandbox.batch(tasks("add First", "add Second"));
  const [, , third, decision] = await sandbox.batch([
    ["decision", "log", "Scope", "Drop it", "Not needed", "--task", second.id],
    ...tasks(`remove ${second.id}`, "add Third"),
    ["decision", "show", "Scope"],
  ]);
  expect(new Set([first.id, second.id, third.id]).size).toBe(3);
  expect(decision.task).toBe(second.id);
});
