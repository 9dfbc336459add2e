import { describe, expect, it } from "vitest";
import { HOUR, isoTime, MINUTE } from "../input/time.js";
import { historyOf } from "../store/journal.js";
import { idsOf, refusal, withTasks } from "./fixture.test-support.js";
import type { Tasks } from "./tasks.js";
import type { ClaimProof } from "./types.js";

const CHANGES = Object.entries<(tasks: Tasks, proof?: ClaimProof) => Promise<unknown>>({
  done: (tasks, proof) => tasks.done("t", proof),
  fail: (tasks, proof) => tasks.fail("t", proof),
  cancel: (tasks, proof) => tasks.cancel("t", proof),
  renew: (tasks, proof) => tasks.renew("t", proof),
  release: (tasks, proof) => tasks.release("t", proof),
  reopen: (tasks, proof) => tasks.reopen("t", proof),
  defer: (tasks, proof) => tasks.defer("t", proof),
  remove: (tasks, proof) => tasks.remove("t", proof),
  assign: (tasks, proof) => tasks.assign("t", "agent-c", proof),
  edit: (tasks, proof) => tasks.edit("t", { title: "Other", ...proof }),
  "dep add": (tasks, proof) => tasks.addDependencies("t", ["x"], proof),
  "dep rm": (tasks, proof) => tasks.removeDependencies("t", ["x"], proof),
});

describe("claim", () => {
  it("goes by priority, then age, until nothing is left", async () => {
    const { a } = await withTasks({ z: {}, y: {}, last: { priority: 4 }, first: { priority: 0 } });
    for (const id of ["first", "z", "y", "last"]) expect((await a.claim()).id).toBe(id);
    expect((await refusal(a.claim())).exitStatus).toBe(5);
  });

  it("keeps within a label or a parent", async () => {
    const { a } = await withTasks({
      near: { labels: ["ui-kit"] },
      ui: { labels: ["ui"] },
      epic: {},
      part: { parent: "epic" },
      leaf: { parent: "part" },
    });
    expect((await a.claim({ label: "ui" })).id).toBe("ui");
    expect((await a.claim({ parent: "epic" })).id).toBe("leaf");
    expect((await refusal(a.claim({ parent: "epik" }))).code).toBe("NOT_FOUND");
    expect((await refusal(a.claim({ id: "near", label: "ui" }))).code).toBe("BAD_INPUT");
  });

  it("tells a refused caller whether the claim is another's or a namesake's", async () => {
    const { a, b } = await withTasks({ t: {} });
    await a.claim("t");
    expect((await refusal(b.claim("t"))).hint).toContain("Leave it to them");
    expect((await refusal(a.claim("t"))).hint).toContain("YD_AGENT");
  });

  it("never grants a live claim twice, even to the same name", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.claim("t");
    for (const caller of [a, b]) {
      expect(await refusal(caller.claim("t"))).toMatchObject({
        code: "TASK_CLAIMED",
        message: expect.stringContaining("agent-a"),
      });
    }
    const history = await (await scene.session()).read((reader) => historyOf(reader, "task", "t"));
    expect(history.map(({ action }) => action)).toEqual(["add", "claim"]);
  });

  it("matches ids exactly, and suggests a near miss", async () => {
    const { a } = await withTasks({ parser: {} });
    expect(await refusal(a.claim("parse"))).toMatchObject({
      code: "NOT_FOUND",
      hint: expect.stringContaining("Did you mean parser?"),
    });
  });
});

describe("a claimed task", () => {
  it.each(CHANGES)("refuses %s from a stranger, a displaced holder and an old token", async (_, change) => {
    const { scene, tasks, a, b } = await withTasks({ t: {} });
    const { token } = await a.claim("t");
    scene.now += HOUR;
    expect((await b.claim("t")).tookOverFrom).toBe("agent-a");
    const before = await tasks.show("t");
    scene.now += MINUTE;

    expect((await refusal(change(tasks))).code).toBe("TASK_CLAIMED");
    expect((await refusal(change(a))).code).toBe("CLAIM_LOST");
    expect((await refusal(change(b, { token }))).code).toBe("CLAIM_LOST");
    expect(await tasks.show("t")).toEqual(before);
  });

  it("accepts its token from anyone, and credits the holder", async () => {
    const { a, b } = await withTasks({ t: {} });
    const { token } = await a.claim("t");
    expect((await b.done("t", { token })).finishedBy).toBe("agent-a");
  });

  it("reads YD_CLAIM for YD_TASK alone", async () => {
    const { scene, a } = await withTasks({ t: {}, other: {} });
    const { token } = await a.claim("t");
    const { tasks } = await scene.open({ env: { YD_TASK: "t", YD_CLAIM: token } });
    expect((await tasks.done("other")).status).toBe("done");
    expect((await tasks.done("t")).status).toBe("done");
  });

  it("accepts the caller who claimed it on another's behalf", async () => {
    const { tasks } = await withTasks({ t: {} });
    await tasks.claim({ id: "t", assignee: "agent-a" });
    expect((await tasks.done("t")).finishedBy).toBe("agent-a");
  });

  it("needs a name or token from a caller who also made the displaced claim", async () => {
    const { scene, tasks, b } = await withTasks({ t: {} });
    await tasks.claim({ id: "t", assignee: "agent-a" });
    scene.now += HOUR;
    const { token } = await tasks.claim({ id: "t", assignee: "agent-b" });
    expect((await refusal(tasks.done("t"))).code).toBe("CLAIM_LOST");
    expect((await tasks.renew("t", { token })).status).toBe("claimed");
    expect((await b.done("t")).status).toBe("done");
  });

  it("is taken back by a forced release, on the record", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    const { token } = await a.claim("t");
    expect(await b.release("t", { force: true })).toMatchObject({ ready: true, assignee: null });
    expect((await refusal(a.done("t", { token }))).code).toBe("CLAIM_LOST");
    const history = await (await scene.session()).read((reader) => historyOf(reader, "task", "t"));
    expect(history.at(-1)).toMatchObject({ action: "force release", agent: "agent-b" });
  });
});

describe("a lease", () => {
  it("lapses after an hour, and its holder can finish until it is taken over", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.claim("t");
    scene.now += HOUR - 1;
    expect(await idsOf(b.next())).toEqual([]);
    scene.now += 1;
    expect(await idsOf(b.next())).toEqual(["t"]);
    expect((await a.done("t")).status).toBe("done");
  });

  it.each<[string, boolean, (holder: Tasks, other: Tasks) => Promise<unknown>]>([
    ["renew", true, (holder) => holder.renew("t")],
    ["its holder's edit", true, (holder) => holder.edit("t", { priority: 0 })],
    ["its holder's note", true, (holder) => holder.note("t", "Half way")],
    ["its holder's new dependency", true, (holder) => holder.addDependencies("t", ["other"])],
    ["another's note", false, (_, other) => other.note("t", "Any news?")],
    ["its holder's note with an old token", false, (holder) => holder.note("t", "Late", { token: "old" })],
    ["its holder's read", false, (holder) => holder.show("t")],
    ["its holder's write to another task", false, (holder) => holder.done("other")],
  ])("after %s is renewed: %s", async (_, renewed, act) => {
    const { scene, a, b } = await withTasks({ t: {}, other: {} });
    const { leaseExpiresAt } = await a.claim({ id: "t", lease: "10m" });
    scene.now += MINUTE;
    await act(a, b);
    expect((await a.show("t")).leaseExpiresAt).toBe(
      renewed ? isoTime(scene.now + 10 * MINUTE) : leaseExpiresAt,
    );
  });

  it("keeps the length that it was last renewed to", async () => {
    const { scene, a } = await withTasks({ t: {} });
    await a.claim("t");
    await a.renew("t", { lease: "2m" });
    scene.now += MINUTE;
    expect((await a.renew("t")).leaseExpiresAt).toBe(isoTime(scene.now + 2 * MINUTE));
  });

  it.each(["0s", "soon", -1])("cannot be %s", async (lease) => {
    const { a } = await withTasks({ t: {} });
    expect((await refusal(a.claim({ lease }))).code).toBe("BAD_INPUT");
  });
});

describe("assign", () => {
  it("keeps a task for one agent without starting a lease", async () => {
    const { tasks, a, b } = await withTasks({ t: {} });
    expect(await tasks.assign("t", "agent-a")).toMatchObject({
      status: "open",
      assignee: "agent-a",
      leaseExpiresAt: null,
    });
    expect(await idsOf(b.next())).toEqual([]);
    expect(await idsOf(tasks.next())).toEqual(["t"]);
    expect((await refusal(b.claim("t"))).code).toBe("TASK_CLAIMED");
    expect((await a.claim()).id).toBe("t");
  });

  it("hands a claim over", async () => {
    const { a, b } = await withTasks({ t: {} });
    await a.claim("t");
    await a.assign("t", "agent-b");
    expect((await b.claim()).tookOverFrom).toBeNull();
  });

  it.each([{}, { id: "t" }])("does not keep a lapsed claim from a takeover by %j", async (choice) => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.assign("t", "agent-a");
    await a.claim("t");
    scene.now += HOUR;
    expect(await b.claim(choice)).toMatchObject({ assignee: "agent-b", tookOverFrom: "agent-a" });
  });
});

describe("a waiting claim", () => {
  it("takes the task that work under way frees", async () => {
    const { a, b } = await withTasks({ first: {}, second: { dependsOn: ["first"] } });
    await a.claim("first");
    const waiting = b.claim({ wait: true });
    await a.done("first");
    expect((await waiting).id).toBe("second");
  });

  it("wakes when a lease lapses, though nobody writes", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.claim("t");
    const waiting = b.claim({ wait: true });
    await new Promise(setImmediate);
    scene.now += HOUR;
    expect((await waiting).tookOverFrom).toBe("agent-a");
  });

  it("is not kept waiting by deferred or stuck tasks", async () => {
    const { a } = await withTasks({ later: {}, stuck: { dependsOn: ["absent"] } });
    await a.defer("later", { until: "1m" });
    expect((await refusal(a.claim({ wait: true }))).code).toBe("NOTHING_TO_CLAIM");
  });

  it("ends at its timeout, or on its signal", async () => {
    const { scene, a, b } = await withTasks({ t: {} });
    await a.claim("t");
    const stop = new AbortController();
    const stopped = b.claim({ wait: true, signal: stop.signal }).catch((error) => error.name);
    const timed = refusal(b.claim({ timeout: "1m" }));
    await new Promise(setImmediate);
    scene.now += MINUTE;
    expect((await timed).code).toBe("NOTHING_TO_CLAIM");
    stop.abort();
    expect(await stopped).toBe("AbortError");
  });
});
