import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../input/time.js";
import type { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";

/** agent-b and agent-c share a worktree called api. */
async function threeAgents() {
  const scene = new Scene();
  const cwd = scene.folder("api");
  const a = await scene.open({ agent: "agent-a" });
  const [b, c] = [await scene.open({ agent: "agent-b", cwd }), await scene.open({ agent: "agent-c", cwd })];
  return { scene, a, b, c };
}

async function inbox(memory: Memory, options = {}) {
  return (await memory.share.inbox(options)).items.map(({ text }) => text);
}

describe("everyone's messages", () => {
  it("are listed newest first, and stay unread", async () => {
    const { a, b, c } = await threeAgents();
    for (const text of ["one", "two", "three"]) await a.share.send({ to: "agent-b", text });
    expect(await c.share.messages({ limit: 2 })).toMatchObject({
      items: [{ text: "three" }, { text: "two" }],
      total: 3,
    });
    expect(await inbox(b)).toEqual(["one", "two", "three"]);
  });
});

describe("shared state", () => {
  it("keeps every version exactly", async () => {
    const { a, b } = await threeAgents();
    const versions = [
      "\uFEFFone\r\n",
      "\uFEFFone\r\ntwo",
      "\uFEFFone\r\ntwo",
      "",
      "  \n\n",
      "e\u0301\u001b[0m",
    ];
    for (const content of versions) {
      await a.share.write("agent-a", content);
      expect(await b.share.read("agent-a")).toMatchObject({ content, bytes: Buffer.byteLength(content) });
    }
    expect((await b.share.history("agent-a")).items.map(({ content }) => content)).toEqual(versions);
    expect((await b.share.read("agent-a", { version: 2 })).content).toBe(versions[1]);
    await expect(b.share.read("agent-a", { version: 7 })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });

  it("is archived after a day, stays readable, and returns with the next write", async () => {
    const { scene, a } = await threeAgents();
    await a.share.write("old", "kept");
    scene.now += DAY + 1;
    await a.share.write("new", "fresh");
    for (const dryRun of [true, false])
      expect((await a.share.clean({ dryRun })).items).toMatchObject([{ id: "old" }]);
    expect((await a.share.list()).items).toMatchObject([{ id: "new" }]);
    expect(await a.share.read("old")).toMatchObject({ content: "kept", archived: true });
    await a.share.write("old", "back");
    expect((await a.share.list()).total).toBe(2);
  });
});

describe("a message", () => {
  it("waits for an absent agent, and shows until it is acknowledged", async () => {
    const { a, b, c } = await threeAgents();
    const { id } = await a.share.send({ to: "agent-b", text: "Hello" });
    expect([await inbox(b), await inbox(b), await inbox(c)]).toEqual([["Hello"], ["Hello"], []]);
    await expect(c.share.ack([id])).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await a.share.inbox({ sent: true })).items).toMatchObject([{ acknowledgedBy: [] }]);
    expect([(await b.share.ack([id])).total, (await b.share.ack([id])).total]).toEqual([1, 0]);
    expect([await inbox(b), await inbox(b, { all: true })]).toEqual([[], ["Hello"]]);
    expect((await a.share.inbox({ sent: true })).items).toMatchObject([{ acknowledgedBy: ["agent-b"] }]);
  });

  it("to a misspelt name is flagged", async () => {
    const { a, b } = await threeAgents();
    await b.share.write("agent-b", "here");
    expect(await a.share.send({ to: "agnet-b", text: "Hello" })).toMatchObject({
      recipientKnown: false,
      similarNames: expect.arrayContaining(["agent-b"]),
    });
    expect((await a.share.send({ to: "api", text: "Hello" })).recipientKnown).toBe(true);
  });

  it.each(["api", "all"])("to %s is acknowledged by each reader apart", async (to) => {
    const { a, b, c } = await threeAgents();
    await a.share.send({ to, text: "Hello" });
    expect((await b.share.ack("all")).total).toBe(1);
    expect([await inbox(a), await inbox(b), await inbox(c)]).toEqual([[], [], ["Hello"]]);
  });

  it("to an agent is not lost to a worktree of the same name", async () => {
    const { scene, a, b } = await threeAgents();
    await a.share.send({ to: "api", text: "Hello" });
    await b.share.ack("all");
    expect(await inbox(await scene.open({ agent: "api" }))).toEqual(["Hello"]);
  });

  it("in a thread ends a wait on that thread only if it is unread", async () => {
    const { a, b } = await threeAgents();
    const { id } = await a.share.send({ to: "agent-b", text: "Ready?" });
    await b.share.send({ to: "agent-a", text: "Unrelated" });
    const waiting = inbox(a, { thread: id, wait: true });
    expect(await inbox(b, { wait: true })).toEqual(["Ready?"]);
    await new Promise((resolve) => setTimeout(resolve, 20));
    await b.share.send({ to: "agent-a", text: "Yes", replyTo: id });
    expect(await waiting).toEqual(["Ready?", "Yes"]);
  });

  it("that never comes leaves an empty inbox at the timeout", async () => {
    const a = await new Scene().open({ clock: Date.now });
    expect(await inbox(a, { timeout: 30 })).toEqual([]);
  });
});

it("shows who is active, with their claims, files and unread messages", async () => {
  const { scene, a, b } = await threeAgents();
  await a.tasks.add({ id: "t", title: "Task", files: ["lib/**"] });
  await a.share.send({ to: "agent-b", text: "Hello" });
  await b.tasks.claim({ id: "t", lease: "3h" });
  scene.now += 2 * HOUR;
  expect((await a.share.who()).items).toMatchObject([
    { id: "agent-b", workspace: b.workspace, claims: [{ id: "t" }], files: [{ id: "lib/**" }], unread: 1 },
  ]);
  expect((await a.share.who({ all: true })).total).toBe(2);
});

describe("the feed", () => {
  it("shows each of the others' changes once, skipping none past the limit", async () => {
    const { a, b } = await threeAgents();
    const look = async (options = {}) => (await a.share.feed(options)).items.map(({ record }) => record);
    expect(await look()).toEqual([]);
    for (const id of ["t", "u", "v"]) await b.tasks.add({ id, title: id });
    await a.tasks.add({ id: "own", title: "Own" });
    expect(await look({ peek: true })).toEqual(["t", "u", "v"]);
    expect([await look({ limit: 2 }), await look(), await look()]).toEqual([["t", "u"], ["v"], []]);
  });

  it("is followed until the signal fires", async () => {
    const { a, b } = await threeAgents();
    const stop = new AbortController();
    await b.tasks.add({ id: "t", title: "Task" });
    const actions: string[] = [];
    for await (const { action } of a.share.follow({ signal: stop.signal })) {
      if (actions.push(action) === 1) await b.tasks.claim("t");
      else setTimeout(() => stop.abort(), 20);
    }
    expect(actions).toEqual(["add", "claim"]);
    expect((await a.share.feed()).items).toEqual([]);
  });
});
