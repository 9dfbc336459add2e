import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { capture } from "../hooks/capture.js";
import { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";

const ids = ({ items }) => items.map(({ id }) => id);

/** An agent in a conversation that a hook has captured. */
async function captured() {
  const scene = new Scene();
  const session = await scene.session({ agent: "agent-a", env: { CLAUDE_CODE_SESSION_ID: "one" } });
  const folder = scene.folder(`home/.claude/projects/${scene.workspace.replace(/[^a-zA-Z0-9]/g, "-")}`);
  const transcript = join(folder, "one.jsonl");
  const say = (content: string) => {
    scene.now += 1000;
    const said = { sessionId: "one", cwd: scene.workspace, timestamp: new Date(scene.now).toISOString() };
    const record = { ...said, uuid: content, type: "user", message: { role: "user", content } };
    writeFileSync(transcript, `${JSON.stringify(record)}\n`, { flag: "a" });
    return capture(session, transcript, {}, () => {});
  };
  await say("Rework the marmalade importer");
  const memory = new Memory(session);
  const onServer = async () => {
    const lines: string[] = [];
    await memory.export((line) => void lines.push(line));
    return lines.join("");
  };
  return { scene, memory, say, onServer };
}

test("only saving a conversation shares it: not a note, a handoff, a daily note, upkeep or resuming", async () => {
  const { memory, onServer } = await captured();
  await memory.context.saveProgress({ summary: "Half of the parser is done" });
  await memory.handoffs.create();
  await memory.conversations.daily();
  await memory.upkeep.maintain();
  expect((await memory.context.resume()).text).toContain("marmalade");
  expect(await onServer()).toContain("Half of the parser");
  expect(await onServer()).not.toContain("marmalade");
  await memory.conversations.save();
  expect(await onServer()).toContain("marmalade");
});

test("a captured conversation has an id of its own, shows in the status, and can be discarded", async () => {
  const { scene, memory } = await captured();
  const { context, conversations } = memory;
  expect((await context.status()).lastConversationAt).toBe(new Date(scene.now).toISOString());
  await context.saveProgress({ summary: "Something else" });
  expect(ids(await conversations.list()).sort()).toEqual(["001", "local-001"]);
  await context.discard({ kind: "conversation", id: "local-001" });
  expect(ids(await conversations.list())).toEqual(["001"]);
  await context.bringBack({ kind: "conversation", id: "local-001" });
  expect((await context.discard("all")).total).toBe(2);
  expect(ids(await conversations.list())).toEqual([]);
  expect((await context.bringBack("all")).total).toBe(2);
});

test("a later capture does not hide what was said on saving, and a discard takes both copies", async () => {
  const { memory, say } = await captured();
  await memory.conversations.save({ nextSteps: ["Test the chutney"] });
  expect(ids(await memory.conversations.list())).toEqual(["001"]);
  await say("Thanks");
  expect((await memory.context.briefing()).text).toContain("Test the chutney");
  await memory.context.discard({ kind: "conversation", id: "001" });
  expect(ids(await memory.conversations.list())).toEqual([]);
});
