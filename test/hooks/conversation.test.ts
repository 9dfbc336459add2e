import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { outcomeOf, Sandbox } from "../support/sandbox.js";
import { HOSTS, type Host, hooksOf, writeTranscript } from "./hosts.js";

const claude = HOSTS[0] as Host;

it.each(HOSTS)("$id: a new conversation is briefed on the work of the last", async (host) => {
  const box = new Sandbox();
  box.repository();
  await box.batch([
    ["tasks", "add", "signals", "Wire the signals", "--files", "signals/**"],
    ["tasks", "reserve", "lib/**", "--agent", "agent-b"],
  ]);
  const fire = hooksOf(box, host, "first");

  expect(host.context(await fire("start", { source: "startup" }))).toContain("signals (P2)");
  await box.json(["tasks", "claim"], { agent: "agent-a" });
  expect(await fire("before", host.edit(box.path("signals/box.ts")))).toBeUndefined();
  expect(await fire("before", host.edit(box.path("lib/pay.ts")))).toMatchObject(
    host.denial(expect.stringContaining("agent-b")),
  );
  writeTranscript(box, "first", 1000);
  expect(await fire("compact")).toBeUndefined();
  // Gemini CLI announces compactions that do not happen, so its transcript has to show one.
  const afterCompaction = await fire("after", host.edit(box.path("signals/box.ts")));
  expect(afterCompaction && host.context(afterCompaction)).toEqual(
    host.id === "gemini-cli" ? undefined : expect.stringContaining("(yours"),
  );
  expect(await fire("stop")).toBeUndefined();

  const briefing = host.context(
    await hooksOf(box, host, "second", "agent-c")("start", { source: "startup" }),
  );
  expect(briefing).toMatch(/signals: Wire the signals \(agent-a.*Wire up the signal box/s);
  expect(briefing.length).toBeLessThan(10_000);
});

describe("a hook", () => {
  it("does its work once when it fires twice", async () => {
    const box = new Sandbox();
    const fire = hooksOf(box, claude, "one");
    writeTranscript(box, "one", 1000);
    await Promise.all([fire("stop"), fire("stop")]);
    expect((await box.json(["context", "search", "signal box", "--kind", "conversation"])).total).toBe(1);
    const starts = await Promise.all([
      fire("start", { source: "resume" }),
      fire("start", { source: "resume" }),
    ]);
    expect(starts.filter(Boolean)).toHaveLength(1);
  });

  it("says each thing once: new messages, five edited files, and each mark that the context fills to", async () => {
    const box = new Sandbox();
    const fire = hooksOf(box, claude, "one");
    const told = async (...call: Parameters<typeof fire>) => {
      const reply = await fire(...call);
      return reply ? claude.context(reply) : "";
    };
    await box.json(["share", "send", "agent-a", "The schema changed"]);
    expect([await told("prompt"), await told("prompt")]).toEqual([
      expect.stringContaining("The schema changed"),
      "",
    ]);

    const edits = [];
    for (const name of "aabcdef") edits.push(await told("after", claude.edit(box.path(name))));
    expect(edits.map((text) => text.includes("handoff"))).toEqual([
      false,
      false,
      false,
      false,
      false,
      true,
      false,
    ]);

    const sizes = [90_000, 101_000, 110_000, 151_000, 161_000, 190_000];
    const notices = [];
    for (let count = 1; count <= sizes.length; count++) {
      writeTranscript(box, "one", ...sizes.slice(0, count));
      notices.push(/\d+% full/.exec(await told("prompt"))?.[0]);
    }
    expect(notices).toEqual([undefined, "50% full", undefined, "75% full", "80% full", undefined]);
    expect((await box.json(["checkpoint", "list"])).items).toMatchObject([{ automatic: true }]);
    expect(await told("prompt", {}, { env: { ARCHIVE_FREQUENCY: "every_message" } })).toContain(
      "restored the memory",
    );
  });

  it("renews its own agent's leases, and no one else's", async () => {
    const box = new Sandbox();
    const [, , mine, theirs] = await box.batch([
      ["tasks", "add", "mine", "Mine"],
      ["tasks", "add", "theirs", "Theirs"],
      ["tasks", "claim", "mine", "agent-a", "--lease", "50ms"],
      ["tasks", "claim", "theirs", "agent-b", "--lease", "50ms", "--agent", "agent-a"],
    ]);
    await hooksOf(box, claude, "one")("prompt");
    const { items } = await box.json(["tasks", "list"]);
    expect(items[0].leaseExpiresAt > mine.leaseExpiresAt).toBe(true);
    expect(items[1].leaseExpiresAt).toBe(theirs.leaseExpiresAt);
  });

  it("knows a reserved file by any of its names", async () => {
    const box = new Sandbox();
    box.repository({ "lib/pay.ts": "" });
    symlinkSync(box.project, box.path("../linked"));
    await box.json(["tasks", "reserve", "lib/pay.ts"], { agent: "agent-b" });
    const fire = hooksOf(box, claude, "one");
    expect(await fire("before", claude.edit(box.path("../linked/lib/pay.ts")))).toBeDefined();
    expect(await fire("before", { ...claude.edit("pay.ts"), cwd: box.path("lib") })).toBeDefined();
    expect(await fire("before", claude.edit(box.path("lib/pay.test.ts")))).toBeUndefined();
  });

  it("answers Copilot in its own form when it runs Claude Code's hooks", async () => {
    const box = new Sandbox();
    const input = JSON.stringify({ session_id: "one", timestamp: "2026-05-01T10:00:00Z", cwd: box.project });
    const { json } = await box.run(["hook", "claude-code", "SessionStart"], { input });
    expect(json).toEqual({ additionalContext: expect.stringContaining("restored the memory") });
  });

  it("keeps for the conversation what a subagent's hook would have used up", async () => {
    const box = new Sandbox();
    const fire = hooksOf(box, claude, "one");
    await box.json(["share", "send", "agent-a", "The schema changed"]);
    expect(await fire("after", { ...claude.edit(box.path("a.ts")), agent_id: "helper" })).toBeUndefined();
    expect(claude.context(await fire("prompt"))).toContain("The schema changed");
  });

  it("starts no memory for an edit in a project that has none", async () => {
    const box = new Sandbox();
    expect(await hooksOf(box, claude, "one")("before", claude.edit(box.path("a.ts")))).toBeUndefined();
    expect(existsSync(join(box.home, ".claude"))).toBe(false);
  });

  it("lets its host carry on, and logs why, whatever is wrong with its input", async () => {
    const box = new Sandbox();
    const leftOpen = outcomeOf(box.start(["hook", "claude-code", "Stop"]));
    const others = ["", "{", "[1]", '{"cwd":"/no/such/folder"}'].map((input) =>
      box.run(["hook", "claude-code", "Stop"], { input }),
    );
    const mistyped = [box.run(["hook", "unheard-of"]), box.run(["hook", "codex", "Stop", "--nope"])];
    for (const outcome of await Promise.all([leftOpen, ...others, ...mistyped])) {
      expect(outcome).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("yd hook:") });
    }
    expect(box.read("../home/.local/state/yardmaster/hooks.log").trimEnd().split("\n")).toHaveLength(7);
  });
});
