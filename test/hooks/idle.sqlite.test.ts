import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { snapshot } from "../install/files.js";
import { Sandbox } from "../support/sandbox.js";
import { HOSTS, type Host, hooksOf, writeTranscript } from "./hosts.js";

const claude = HOSTS[0] as Host;

it("uses up no handoff and adds no memory in conversations that only receive their briefing", async () => {
  const box = new Sandbox();
  await box.batch([
    ["knowledge", "set", "conventions", "We decided to use tabs."],
    ...["agent-a", "agent-b"].map((agent) => [
      "context",
      "handoff",
      "create",
      "--summary",
      `Left by ${agent}`,
      "--agent",
      agent,
    ]),
  ]);
  const counts = async () =>
    (
      await box.batch([
        ["knowledge", "list"],
        ["decision", "list"],
        ["context", "handoff", "list"],
        ["context", "search", "tabs"],
      ])
    ).map(({ total }) => total);
  const before = await counts();

  for (const sessionId of ["one", "two", "three"]) {
    const fire = hooksOf(box, claude, sessionId, `agent-${sessionId}`);
    const content = claude.context(await fire("start", { source: "startup" }));
    for (const agent of ["agent-a", "agent-b"])
      expect(content).toMatch(new RegExp(`${agent}.*Left by ${agent}`, "s"));
    box.write(
      `../${sessionId}.jsonl`,
      `${JSON.stringify({ type: "user", sessionId, cwd: box.project, message: { content } })}\n`,
    );
    await fire("stop");
  }
  expect(await counts()).toEqual(before);
});

it("writes only in its memory folder during a conversation", async () => {
  const box = new Sandbox();
  box.env.YD_MEMORY = box.path("../memory");
  box.repository({ "lib/a.ts": "" });
  await box.json(["install", "claude-code"]);
  const before = [snapshot(box.project), snapshot(box.home)];
  const fire = hooksOf(box, claude, "one");
  writeTranscript(box, "one", 170_000);
  for (const moment of ["start", "prompt", "before", "after", "compact", "stop"] as const)
    await fire(moment, claude.edit(box.path("lib/a.ts")));
  expect((await box.json(["checkpoint", "list"])).total).toBeGreaterThan(0);
  expect([snapshot(box.project), snapshot(box.home)]).toEqual(before);
});

it.each([
  ["gone", (store: string) => rmSync(store)],
  ["damaged", (store: string, box: Sandbox) => box.write(store, "not a database".repeat(100))],
])("lets its host carry on at every moment, and logs why, when the store is %s", async (_, spoil) => {
  const box = new Sandbox();
  await box.json(["tasks", "add", "Work"]);
  const { folder } = await box.json(["context", "init"]);
  spoil(join(folder, "yardmaster.db"), box);
  writeTranscript(box, "one", 1000);
  const moments = ["start", "prompt", "compact", "stop"] as const;
  const fire = hooksOf(box, claude, "one");
  expect(await Promise.all(moments.map((moment) => fire(moment)))).toEqual(moments.map(() => undefined));
  const log = box.read("../home/.local/state/yardmaster/hooks.log");
  for (const moment of moments) expect(log).toMatch(new RegExp(`${claude.events[moment]}:.*yardmaster\\.db`));
});
