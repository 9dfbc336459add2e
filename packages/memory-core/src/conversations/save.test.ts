import { copyFileSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { BLANK } from "../documents/rows.js";
import { Scene } from "../scene.test-support.js";
import { journalHead } from "../store/journal.js";
import { NOTHING_SAID } from "./records.js";
import { renderConversation } from "./render.js";
import { BRIEFING_SIGNATURE } from "./signature.js";
import { Transcript } from "./transcript.test-support.js";
import { viewConversation } from "./view.js";

async function start() {
  const scene = new Scene();
  scene.now = Date.now();
  const transcript = new Transcript(scene.home, scene.workspace);
  const memory = await scene.open();
  return { scene, transcript, memory, conversations: memory.conversations };
}

it("records prompts, to-dos, files and counts, and logs no guessed decision", async () => {
  const { scene, transcript, memory, conversations } = await start();
  const todos = [
    { content: "Add login", status: "completed" },
    { content: "Add logout", status: "in_progress" },
  ];
  transcript
    .prompt("Build the login page")
    .tool("Write", { file_path: join(scene.workspace, "src/login.ts"), content: "" })
    .tool("TodoWrite", { todos })
    .reply("I decided to use cookies instead of tokens, because scripts cannot read them.");
  const saved = await conversations.save();
  expect(saved).toMatchObject({
    id: "001",
    topics: ["Build the login page"],
    finished: ["Add login"],
    pending: [{ text: "Add logout", priority: "high" }],
    filesModified: ["src/login.ts"],
    decisions: [expect.stringMatching(/cookies.* \(guessed\)$/)],
    tokens: { input: 30, output: 15 },
    file: join(scene.memoryFolder, "conversations", "001.md"),
  });
  expect((await memory.decisions.list()).total).toBe(0);
});

it("writes nothing for a repeat, a copy or a lost bookmark, and an older copy takes nothing back", async () => {
  const { scene, transcript, conversations } = await start();
  const [older, copy] = [join(scene.root, "older.jsonl"), join(scene.root, "copy.jsonl")];
  copyFileSync(transcript.prompt("First").file, older);
  copyFileSync(transcript.prompt("Second").file, copy);
  await conversations.save();
  const session = await scene.session();
  const head = await session.read(journalHead);
  rmSync(join(scene.memoryFolder, ".yardmaster", "transcripts"), { recursive: true });
  for (const file of [transcript.file, transcript.file, copy, older])
    expect(await conversations.save({ session: file })).toMatchObject({
      id: "001",
      changed: false,
      promptCount: 2,
    });
  expect(await session.read(journalHead)).toBe(head);
});

it("counts a half-written line once it is whole", async () => {
  const { transcript, conversations } = await start();
  const line = transcript.prompt("First").line("user", "Second");
  transcript.append(line.slice(0, 40));
  expect(await conversations.save()).toMatchObject({ topics: ["First"], skipped: { halfWrittenLine: true } });
  transcript.append(line.slice(40));
  await conversations.save();
  expect(await conversations.save()).toMatchObject({ topics: ["First", "Second"], promptCount: 2 });
});

it("adds no conversation for one that only received its briefing", async () => {
  const { transcript, conversations } = await start();
  const briefing = `${BRIEFING_SIGNATURE} shop.\nWe decided to use cookies.`;
  transcript.prompt(briefing).tool("Bash", { command: "agent-context" }, briefing).reply("Ready.");
  expect(await conversations.save()).toMatchObject({ id: null, changed: false });
  expect((await conversations.list()).total).toBe(0);
});

it("saves a conversation in which binary data was printed", async () => {
  const { transcript, conversations } = await start();
  transcript.prompt("Why does it print \0\0ELF?").tool("Ba\0sh", { command: "cat a.out" });
  expect(await conversations.save()).toMatchObject({
    topics: ["Why does it print ELF?"],
    toolCalls: { Bash: 1 },
  });
});

it("records work that had no prompt", async () => {
  const { transcript, conversations } = await start();
  transcript.tool("Bash", { command: "npm test" });
  expect(await conversations.save()).toMatchObject({ id: "001", toolCalls: { Bash: 1 } });
});

it("keeps a person's edits through later saves, and reads them back", async () => {
  const { transcript, conversations } = await start();
  transcript.prompt("First");
  const file = (await conversations.save({ nextSteps: ["Ship", "Test"] })).file as string;
  writeFileSync(
    file,
    `${readFileSync(file, "utf8").replace("[ ] Ship", "[x] Ship")}\n## Mine\n\nAsk about billing.\n`,
  );
  for (const prompt of ["Second", "Third"]) {
    transcript
      .prompt(prompt)
      .reply(`Answered the ${prompt} question, with all of the detail that it needed.`);
    expect(await conversations.save()).toMatchObject({ finished: ["Ship"], pending: [{ text: "Test" }] });
  }
  const text = readFileSync(file, "utf8");
  expect(text).toContain("Ask about billing.");
  expect(text.match(/Prompts: \d/g)).toEqual(["Prompts: 3"]);
  expect(text).not.toContain("<!--");
});

it("saves the caller's words with no transcript, and logs each decision and pitfall once", async () => {
  const { memory, conversations } = await start();
  await expect(conversations.save()).rejects.toMatchObject({ code: "NOT_FOUND" });
  const words = {
    decisions: [{ decision: "Use cookies", reasoning: "Safer" }],
    pitfalls: [{ problem: "Tests hang", solution: "Close the pool" }],
  };
  expect(await conversations.save(words)).toMatchObject({ id: "001", changed: true });
  expect(await conversations.save(words)).toMatchObject({ id: "001", changed: false });
  expect(await conversations.save({ ...words, summary: "Done" })).toMatchObject({
    id: "002",
    summary: "Done",
  });
  expect((await memory.decisions.list()).total).toBe(1);
  expect((await memory.knowledge.pitfalls({})).total).toBe(1);
});

it("takes the caller's own transcript, and never picks among several", async () => {
  const { scene, transcript, conversations } = await start();
  const other = new Transcript(scene.home, scene.workspace, "22222222-aaaa-4bbb-8ccc-000000000002").prompt(
    "Theirs",
  );
  transcript.prompt("Mine");
  await expect(conversations.save()).rejects.toMatchObject({
    code: "BAD_INPUT",
    message: expect.stringContaining(other.file),
  });
  expect(await conversations.save({ summary: "Words" })).toMatchObject({
    transcript: null,
    candidates: { length: 2 },
  });
  const as = async (id: string) =>
    (await scene.open({ env: { CLAUDE_CODE_SESSION_ID: id } })).conversations.save();
  expect((await as(transcript.id)).topics).toEqual(["Mine"]);
  await expect(as("unknown")).rejects.toMatchObject({ code: "NOT_FOUND" });
  utimesSync(transcript.file, 1000, 1000);
  expect((await conversations.save()).topics).toEqual(["Theirs"]);
});

it("reads back whatever was said, however much it looks like the file's own layout", () => {
  const piece = fc.constantFrom("## Pending", "# x", "- [x] a", "> b", "`", "é", "(priority: low)");
  const lines = fc.array(piece, { minLength: 1 });
  fc.assert(
    fc.property(lines, lines, (summary, step) => {
      const said = { ...NOTHING_SAID, summary: `So\n${summary.join("\n")}`, nextSteps: [step.join("\n")] };
      const body = renderConversation("001", { key: "k", day: "2031-03-09", captured: null, said });
      expect(viewConversation({ ...BLANK, name: "001", body, updatedBy: "a", updatedAt: 0 })).toMatchObject({
        summary: said.summary,
        pending: [{ text: step.join(" "), priority: "high" }],
        finished: [],
      });
    }),
  );
});
