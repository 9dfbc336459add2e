import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../input/time.js";
import { idsOf, refusal, withTasks } from "./fixture.test-support.js";

const FAMILY = { epic: {}, child: { parent: "epic" }, grandchild: { parent: "child" } };

describe("readiness", () => {
  it("hands an ancestor's dependency down, and has parents wait for children", async () => {
    const { tasks } = await withTasks({ build: {}, ...FAMILY, epic: { dependsOn: ["build"] } });
    expect((await tasks.why("grandchild")).obstacles).toMatchObject([
      { kind: "dependency", id: "build", via: "epic" },
    ]);
    expect((await refusal(tasks.done("grandchild"))).code).toBe("TASK_BLOCKED");
    expect((await tasks.done("build")).unblocked).toEqual(["grandchild"]);
    expect((await tasks.cancel("grandchild")).unblocked).toEqual(["child"]);
    expect((await tasks.done("child")).unblocked).toEqual(["epic"]);
  });

  it("blocks again when a dependency is reopened", async () => {
    const { tasks } = await withTasks({ first: {}, second: { dependsOn: ["first"] } });
    await tasks.done("first");
    await tasks.reopen("first");
    expect(await idsOf(tasks.next())).toEqual(["first"]);
  });
});

describe("done", () => {
  it("succeeds unchanged when its finisher repeats it, and for nobody else", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.claim("t");
    const first = await a.done("t", { result: "Shipped" });
    scene.now += HOUR;
    expect(await a.done("t", { result: "Again" })).toEqual(first);
    expect((await refusal(b.done("t"))).code).toBe("WRONG_STATUS");
  });

  it("is no obstacle that `why` offers to undo", async () => {
    const { tasks } = await withTasks({ t: {} });
    await tasks.done("t");
    expect((await tasks.why("t")).obstacles).toMatchObject([{ kind: "status", wayOut: null }]);
  });
});

describe("defer", () => {
  it("hides a task and its descendants until the time comes", async () => {
    const { scene, tasks } = await withTasks(FAMILY);
    await tasks.defer("epic", { until: "1d" });
    scene.now += DAY - 1;
    expect((await tasks.why("grandchild")).obstacles).toMatchObject([{ kind: "deferred", id: "epic" }]);
    expect(await tasks.status()).toMatchObject({ deferred: 3, ready: 0, blocked: 0, stuck: [] });
    scene.now += 1;
    expect(await idsOf(tasks.next())).toEqual(["grandchild"]);
  });

  it("without a time lasts until the task is reopened, even if it fails", async () => {
    const { scene, tasks } = await withTasks(FAMILY);
    await tasks.defer("epic");
    await tasks.fail("epic");
    scene.now += 10_000 * DAY;
    expect(await idsOf(tasks.next())).toEqual([]);
    expect((await tasks.reopen("epic")).unblocked).toEqual(["grandchild"]);
  });

  it.each(["2020-01-01", "2h ago"])("refuses %s, which has passed", async (until) => {
    const { tasks } = await withTasks({ t: {} });
    expect((await refusal(tasks.defer("t", { until }))).code).toBe("BAD_INPUT");
  });
});

describe("a deadlock", () => {
  it("is refused with its path, and nothing is stored", async () => {
    const { tasks } = await withTasks({ x: { dependsOn: ["z"] }, y: { dependsOn: ["x"] } });
    const { code, message } = await refusal(tasks.add({ id: "z", title: "Z", dependsOn: ["y"] }));
    expect(code).toBe("CYCLE");
    expect(message).toMatch(/x -> z -> y -> x|y -> x -> z -> y|z -> y -> x -> z/);
    expect(await idsOf(tasks.list())).toEqual(["x", "y"]);
  });

  it("is found through parent links", async () => {
    const { tasks } = await withTasks(FAMILY);
    for (const call of [
      () => tasks.addDependencies("grandchild", ["epic"]),
      () => tasks.addDependencies("epic", ["grandchild"]),
      () => tasks.edit("epic", { parent: "grandchild" }),
    ]) {
      expect(await refusal(call())).toMatchObject({
        code: "CYCLE",
        message: expect.stringContaining("grandchild is a child of child"),
      });
    }
  });
});

describe("status", () => {
  it("traces stuck tasks to a failed, cancelled or missing one", async () => {
    const { tasks } = await withTasks({
      ...FAMILY,
      dropped: {},
      near: { dependsOn: ["dropped"] },
      far: { dependsOn: ["near"] },
      early: { dependsOn: ["absent"] },
    });
    await tasks.fail("grandchild");
    await tasks.cancel("dropped");
    const { stuck } = await tasks.status();
    expect(Object.fromEntries(stuck.map(({ id, blockedBy }) => [id, blockedBy]))).toEqual({
      epic: "grandchild",
      child: "grandchild",
      near: "dropped",
      far: "dropped",
      early: "absent",
    });
    expect(stuck.find(({ id }) => id === "far")?.wayOut).toContain("agent-tasks dep rm near dropped");
  });

  it("calls the tasks under a cancelled parent stuck, not deferred", async () => {
    const { tasks } = await withTasks(FAMILY);
    await tasks.cancel("epic");
    expect(await tasks.status()).toMatchObject({
      deferred: 0,
      blocked: 2,
      stuck: [{ id: "child" }, { id: "grandchild" }],
    });
    expect(await tasks.show("grandchild")).toMatchObject({ ready: false, deferred: false });
  });

  it("shows progress, holders and the longest chain left", async () => {
    const { tasks, a } = await withTasks({
      plan: {},
      dropped: {},
      build: { dependsOn: ["plan"] },
      ...FAMILY,
      epic: { dependsOn: ["build"] },
    });
    await tasks.done("plan");
    await tasks.cancel("dropped");
    await a.claim("build");
    expect(await tasks.status()).toMatchObject({
      total: 6,
      percentDone: 20,
      claims: [{ id: "build", assignee: "agent-a" }],
      criticalPath: ["build", "grandchild", "child", "epic"],
    });
  });
});
