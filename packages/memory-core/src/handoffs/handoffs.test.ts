import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { HEADINGS } from "../conversations/headings.js";
import { saveDocument } from "../documents/rows.js";
import { DAY, HOUR } from "../input/time.js";
import { Scene } from "../scene.test-support.js";
import { latestHandoffs } from "./latest.js";

const SECRET = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;

function edit(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

function byHand(workspace: string, name: string, text: string): string {
  mkdirSync(join(workspace, ".claude/handoffs"), { recursive: true });
  writeFileSync(join(workspace, ".claude/handoffs", name), text);
  return join(workspace, ".claude/handoffs", name);
}

it("fails a draft, and gives it full marks once it is filled in", async () => {
  const { handoffs } = await new Scene().open();
  const draft = await handoffs.create({ slug: "Login_Form é" });
  expect(draft.id).toMatch(/^2031-03-\d\d-\d{6}-login-form-é$/);
  expect(draft).toMatchObject({ status: "Needs Work", nextSteps: [] });
  expect(await handoffs.validate()).toMatchObject({ score: 40, passed: false });
  edit(draft.file, (text) =>
    text.replace(/\[TODO:.*?\]/g, "A sentence that tells the next agent what it needs."),
  );
  expect(await handoffs.validate()).toMatchObject({ score: 100, passed: true, status: "Complete" });
});

it("fills in what the memory knows, and is complete when given a summary", async () => {
  const memory = await new Scene().open({ agent: "agent-a" });
  for (const id of ["schema", "form", "docs"]) await memory.tasks.add({ id, title: `Write the ${id}` });
  await memory.tasks.done("schema");
  await memory.tasks.claim({ id: "form" });
  await memory.tasks.note("form", "Errors are not shown yet");
  await memory.decisions.log({ topic: "auth", decision: "Cookies | not tokens", reasoning: "Simpler" });
  const made = await memory.handoffs.create({
    summary: `The form posts with ${SECRET}`,
    nextSteps: ["Show errors"],
  });
  expect(made).toMatchObject({ author: "agent-a", status: "Complete", redacted: 1 });
  expect(made.nextSteps).toEqual([
    "Show errors",
    "Finish form: Write the form",
    "Claim docs: Write the docs",
  ]);
  for (const part of ["[x] schema", "Errors are not shown yet", "Cookies \\| not tokens"])
    expect(readFileSync(made.file, "utf8")).toContain(part);
  expect(await memory.handoffs.validate()).toMatchObject({ score: 100, secrets: 0 });
});

it("puts this workspace's handoffs first, leaves out superseded ones, and follows the chain", async () => {
  const scene = new Scene();
  const here = await scene.open();
  const there = await scene.open({ cwd: scene.folder("other") });
  const ids: string[] = [];
  for (const [memory, given] of [
    [here, { slug: "one" }],
    [here, { slug: "two", supersedes: ["one"] }],
    [there, { slug: "three" }],
  ] as const) {
    scene.now += HOUR;
    ids.push((await memory.handoffs.create(given)).id);
  }
  const { items, total } = await latestHandoffs(await scene.session(), 5);
  expect([items.map(({ id }) => id), total]).toEqual([ids.slice(1), 2]);
  expect((await here.handoffs.resume("three")).chain.map(({ id }) => id)).toEqual([ids[1], ids[0]]);
  await expect(here.handoffs.check("2031")).rejects.toMatchObject({ code: "BAD_INPUT" });
  await expect(here.handoffs.create({ continuesFrom: "four" })).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it("takes edits in without their secrets, and keeps the text when the file is spoilt or gone", async () => {
  const memory = await new Scene().open();
  const { file } = await memory.handoffs.create({ summary: "Started." });
  edit(file, (text) => text.replace("Started.", `The walrus needs ${SECRET}`));
  expect((await memory.search("walrus")).items).toMatchObject([{ kind: "handoff" }]);
  expect(await memory.handoffs.validate()).toMatchObject({ secrets: 1, passed: false });
  expect(readFileSync(file, "utf8")).toContain(SECRET);
  for (const bytes of [Buffer.from([0xff, 0xfe, 0x41]), ""]) {
    writeFileSync(file, bytes);
    expect((await memory.handoffs.list()).problems).toHaveLength(1);
  }
  rmSync(file);
  expect((await memory.handoffs.resume(file)).text).toContain("The walrus needs [REDACTED:github-token]");
});

it("tells a worktree's older copy of a handoff from a namesake, and lets neither overwrite it", async () => {
  const scene = new Scene();
  const list = async (cwd: string) =>
    (await (await scene.open({ cwd })).handoffs.list()).items.map(({ title }) => title).sort();
  const file = byHand(scene.workspace, "notes.md", "# Handoff: First");
  await list(scene.workspace);
  cpSync(scene.workspace, scene.folder("copy"), { recursive: true });
  edit(file, () => "# Handoff: Revised");
  await list(scene.workspace);
  expect(await list(scene.folder("copy"))).toEqual(["Revised"]);
  byHand(scene.folder("other"), basename(file), "# Handoff: Unrelated");
  expect(await list(scene.folder("other"))).toEqual(["Revised", "Unrelated"]);
});

it.each([
  [0.5, 0, "FRESH"],
  [8, 0, "SLIGHTLY_STALE"],
  [31, 1, "STALE"],
  [31, 6, "VERY_STALE"],
])("after %d days, with %d files missing, it is %s", async (days, missing, freshness) => {
  const scene = new Scene();
  const rows = Array.from({ length: missing }, (_, index) => `| src/${index}.ts | new |\n`).join("");
  byHand(scene.workspace, "a.md", `- Created: ${new Date(scene.now - days * DAY).toISOString()}\n${rows}`);
  expect(await (await scene.open()).handoffs.check()).toMatchObject({ freshness });
});

it("draws on the caller's own recent conversation, and on no other", async () => {
  const scene = new Scene();
  const memory = await scene.open({ agent: "agent-a" });
  const body = `## ${HEADINGS.summary}\nThe form posts.\n## ${HEADINGS.pending}\n- [ ] Show errors\n`;
  const session = await scene.session({ agent: "agent-a" });
  await session.write((tx) => saveDocument(tx, "save", { kind: "conversation", name: "001" }, { body }));
  expect(await memory.handoffs.create()).toMatchObject({
    summary: expect.stringContaining("The form posts."),
    nextSteps: ["Show errors"],
    status: "Complete",
  });
  expect((await memory.as("agent-b").handoffs.create()).nextSteps).toEqual([]);
  scene.now += 2 * DAY;
  expect((await memory.handoffs.create()).nextSteps).toEqual([]);
});
