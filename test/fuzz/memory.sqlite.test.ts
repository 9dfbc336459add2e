import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { YardmasterError } from "../../packages/memory-core/src/errors.js";
import type { Memory } from "../../packages/memory-core/src/memory.js";
import { Scene } from "../../packages/memory-core/src/scene.test-support.js";
import { exported, openClone } from "../../packages/memory-core/src/transfer/export/clone.test-support.js";
import { mutated, mutatedBytes, resultOr, runs } from "./mutations.js";
import {
  type Files,
  HANDOFF,
  MEMORY_FILE,
  PLAN,
  SOURCES,
  TRANSCRIPTS,
  withOneMutated,
  writeFiles,
} from "./samples.js";

/** Whatever was let in must not break a later read, nor the export that would carry it away. */
async function expectUsable(memory: Memory) {
  const { tasks, decisions, knowledge, share, handoffs, conversations, context, checkpoints } = memory;
  for (const { id } of (await tasks.list({ all: true })).items) await tasks.show(id);
  for (const { id } of (await knowledge.list()).items) await knowledge.history(id);
  for (const part of [decisions, share, handoffs, conversations, checkpoints]) await part.list();
  await tasks.status();
  await tasks.timeline();
  await share.who();
  // Damage can leave a state that no entry wrote, and so no history to find.
  for (const { id } of (await share.list()).items) await resultOr(YardmasterError, () => share.history(id));
  await share.feed({ peek: true });
  await context.briefing();
  await memory.search("one");
  await memory.export("after.jsonl");
  await memory.import("after.jsonl", { dryRun: true });
}

type Take = (memory: Memory, folder: string) => Promise<unknown>;

function expectWholeOrNothing(inputs: fc.Arbitrary<Files>, take: Take, count: number) {
  const property = fc.asyncProperty(inputs, async (files) => {
    const scene = new Scene();
    const memory = await scene.open();
    const outcome = await resultOr(YardmasterError, () => take(memory, writeFiles(scene.workspace, files)));
    if (outcome instanceof YardmasterError) {
      expect([2, 4], outcome.message).toContain(outcome.exitStatus);
      expect(outcome.message).toContain(scene.workspace);
      expect(await exported(memory)).not.toContain('"is":"entry"');
    } else await expectUsable(memory);
    await scene.dispose();
  });
  return fc.assert(property, runs(count));
}

async function busyMemory() {
  const memory = await openClone(new Scene(), "a");
  const { tasks, knowledge, share } = memory;
  await tasks.add({ id: "a", title: "One", labels: ["x"], files: ["src/**"] });
  await tasks.add({ id: "b", title: "Two", dependsOn: ["a"] });
  await tasks.add({ id: "c", title: "Part", parent: "b" });
  await tasks.note("a", "Seen");
  await tasks.claim("a");
  await tasks.reserve(["docs/**"]);
  await memory.decisions.log({ topic: "db", decision: "SQLite", reasoning: "One file" });
  for (const text of ["Use make.", "Then test."]) await knowledge.set("build", text);
  await share.write("agent-a", "busy");
  await share.send({ to: "all", text: "Hello" });
  await memory.context.wrap({ summary: "Half done", nextSteps: ["Finish"] });
  return memory;
}

describe("all is stored and stays usable, or the file is named and nothing is stored, for a damaged", () => {
  it("folder of another tool", () =>
    expectWholeOrNothing(
      fc.oneof(...Object.values(SOURCES).map(withOneMutated)),
      (memory, folder) => memory.import(folder),
      8,
    ));

  it("plan", () =>
    expectWholeOrNothing(withOneMutated({ "plan.yaml": PLAN }), ({ tasks }) => tasks.apply("plan.yaml"), 3));

  it("transcript", () =>
    expectWholeOrNothing(
      fc.oneof(...Object.values(TRANSCRIPTS).map((text) => withOneMutated({ "s1.jsonl": text }))),
      ({ conversations }) => conversations.save({ session: "s1.jsonl" }),
      3,
    ));

  it("export", async () => {
    const files = { "export.jsonl": await exported(await busyMemory()) };
    await expectWholeOrNothing(withOneMutated(files), (memory) => memory.import("export.jsonl"), 8);
  });

  it("sync file", async () => {
    const { file } = await (await busyMemory()).sync();
    const files = { "yardmaster.jsonl": readFileSync(file, "utf8") };
    await expectWholeOrNothing(withOneMutated(files), (memory) => memory.sync(), 6);
  });
});

it("stays usable beside a damaged memory file and handoff", async () => {
  const property = fc.asyncProperty(
    mutatedBytes(MEMORY_FILE),
    mutatedBytes(HANDOFF),
    async (entry, handoff) => {
      const scene = new Scene();
      const memory = await scene.open();
      await memory.knowledge.set("sound", "Kept");
      writeFiles(scene.memoryFolder, { "project_deploys.md": entry });
      writeFiles(join(scene.workspace, ".claude/handoffs"), { "2031-03-01-100000-parser.md": handoff });
      await expectUsable(memory);
      expect((await memory.knowledge.get("sound")).body).toBe("Kept");
      await scene.dispose();
    },
  );
  await fc.assert(property, runs(3));
});

describe("is used, or refused as bad input: a mistyped", () => {
  const uses: [string, string[], (memory: Memory, text: string) => Promise<unknown>][] = [
    [
      "glob",
      ["src/**/*.{ts,js}", "lib/[a-c]?/x"],
      ({ tasks }, glob) => tasks.reserve([glob]).then(() => tasks.unreserve()),
    ],
    [
      "time",
      ["2032-03-09T14:00+01:00", "in 2h 30m", "tomorrow"],
      ({ tasks }, until) => tasks.defer("t", { until }),
    ],
    [
      "duration",
      ["1h 30m", "90"],
      ({ tasks }, lease) => tasks.claim({ id: "t", lease }).then(() => tasks.release("t")),
    ],
    ["query", ['"OPS-42" on 8 May 2031 NOT 缓存*'], (memory, query) => memory.search(query)],
  ];
  it.each(uses)("%s", async (_, valid, use) => {
    const memory = await new Scene().open();
    await memory.tasks.add({ id: "t", title: "OPS-42" });
    const property = fc.asyncProperty(mutated(...valid), async (text) => {
      const outcome = await resultOr(YardmasterError, () => use(memory, text));
      if (outcome instanceof YardmasterError) expect(outcome.exitStatus, outcome.message).toBe(2);
    });
    await fc.assert(property, runs(60));
    await expectUsable(memory);
  });
});

it("refuses an export whose handoff or history would break later reads", async () => {
  const text = await exported(await busyMemory());
  const scene = new Scene();
  const memory = await scene.open();
  const damages = {
    "details.supersedes": text.replace('"supersedes":[]', '"supersedes":null'),
    "details.fileName": text.replace('"fileName":"', "$&../../"),
    "after.content": text.replace(/("is":"entry".*"content":)"busy"/, (_, start) => `${start}7`),
    nested: text.replace('"details":{}', `"details":{"a":${"[".repeat(200)}${"]".repeat(200)}}`),
  };
  for (const [cause, damaged] of Object.entries(damages)) {
    writeFiles(scene.workspace, { "export.jsonl": damaged });
    await expect(memory.import("export.jsonl")).rejects.toThrow(new RegExp(`export.jsonl:\\d+: .*${cause}`));
  }
});
