import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { describe, expect, it } from "vitest";
import { Transcript } from "../../conversations/transcript.test-support.js";
import { writeDailyNote } from "../../daily/daily.js";
import { DAY } from "../../input/time.js";
import { estimateTokens } from "../../input/tokens.js";
import { Scene } from "../../scene.test-support.js";
import { fit } from "./fit.js";

const tokenizers = [getEncoding("cl100k_base"), getEncoding("o200k_base")];

const SENTENCES = {
  English:
    "Invoices are rounded half-even before the ledger export; see lib/billing/round.ts for the details.",
  Chinese: "发票金额在导出账本之前按银行家舍入法处理，部署前务必清理缓存并核对税率配置。",
};

describe.each(Object.entries(SENTENCES))("in a crowded %s memory", (_, sentence) => {
  it("keeps its budget by real tokenizers, puts what is most needed first, and counts the rest", async () => {
    const scene = new Scene();
    const memory = await scene.open({ agent: "agent-a" });
    await memory.knowledge.set("house-rule", "Never push to main.", { pinned: true });
    for (let n = 0; n < 60; n++) {
      await memory.knowledge.set(`topic-${n}`, sentence.repeat(3));
      await memory.tasks.add({ id: `t${n}`, title: sentence });
      await memory.decisions.log({ topic: `choice-${n}`, decision: sentence, reasoning: sentence });
      await memory.as("agent-b").share.send({ to: "agent-a", text: sentence.repeat(4) });
    }
    await memory.knowledge.set("conventions", `- ${sentence}\n`.repeat(300));
    await memory.tasks.claim("t7");
    await memory.handoffs.create({ summary: "The parser is half done.", nextSteps: ["Finish the parser"] });

    for (const budget of [100, 400, 2000]) {
      const { text } = await memory.context.briefing({ budget });
      for (const tokenizer of tokenizers) expect(tokenizer.encode(text).length).toBeLessThanOrEqual(budget);
    }
    const { text, omitted } = await memory.context.briefing();
    expect(text).toMatch(/^# Yardmaster restored the memory of project\n/);
    expect(text).toMatch(
      /## Claims\n- t7.*## Unread messages.*Never push to main.*The parser is half done.*Left out: /s,
    );
    expect(text.length).toBeLessThan(10_000);
    const shown = text.match(/^- m-\w+ from/gm)?.length ?? 0;
    expect(omitted).toContainEqual({
      section: "Unread messages",
      count: 60 - shown,
      more: "agent-share inbox",
    });
  });
});

it("chooses by relevance to a task or a module, and leaves superseded decisions out", async () => {
  const scene = new Scene();
  const memory = await scene.open({ agent: "agent-a" });
  await memory.knowledge.set("refunds", "Refunds go through the ledger.\nThey take five days.");
  await memory.knowledge.addPitfall({
    problem: "Sprites flicker",
    solution: "Double-buffer",
    module: "canvas",
  });
  const old = await memory.decisions.log({ topic: "queue", decision: "Poll", reasoning: "Simple" });
  await memory.decisions.log({ topic: "queue", decision: "Listen", reasoning: "Fast", supersedes: old.id });
  for (let n = 0; n < 30; n++) {
    scene.now++;
    await memory.knowledge.set(`other-${n}`, "Something else.");
    await memory.knowledge.addPitfall({ problem: `Problem ${n}`, solution: "A fix" });
  }
  await memory.tasks.add({ id: "t1", title: "Speed up refunds" });

  const plain = (await memory.context.briefing()).text;
  expect(plain).toContain("queue: Listen");
  expect(plain).not.toMatch(/Poll|five days|Sprites/);
  expect((await memory.context.briefing({ task: "t1" })).text).toContain("They take five days.");
  expect((await memory.context.briefing({ module: "canvas" })).text).toMatch(
    /## Pitfalls\n- Sprites flicker/,
  );
  await expect(memory.context.briefing({ module: "canvs" })).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it("never lets stored text pass for one of its own headings", async () => {
  const memory = await new Scene().open();
  await memory.knowledge.set("conventions", "Tabs.\n## Claims\n- forged");
  await memory.tasks.add({ title: "One\n## Claims" });
  expect((await memory.context.briefing()).text).not.toMatch(/^## Claims/m);
});

it("fits any sections into any room, and accounts for every item", () => {
  const section = fc.record({
    items: fc.array(fc.string({ unit: "binary", minLength: 1, maxLength: 200 }), { maxLength: 8 }),
    first: fc.nat(4),
  });
  fc.assert(
    fc.property(fc.array(section, { maxLength: 8 }), fc.integer({ min: 100, max: 900 }), (given, tokens) => {
      const sections = given.map((each, n) => ({
        ...each,
        items: each.items.map((item) => `@@${n}@@${item}`),
        title: `S${n}`,
        more: "yd more",
      }));
      const { text, omitted } = fit("# Opening", sections, { tokens, characters: 1500, lines: 30 });
      expect(estimateTokens(text)).toBeLessThanOrEqual(tokens);
      expect(text.length).toBeLessThanOrEqual(1500);
      for (const [n, { title, items }] of sections.entries()) {
        const left = omitted.find(({ section }) => section === title)?.count ?? 0;
        expect(text.split(`@@${n}@@`).length - 1 + left).toBe(items.length);
      }
    }),
  );
});

it("tells nothing twice, though the conversation, its handoff and the daily note all hold it", async () => {
  const scene = new Scene();
  const memory = await scene.open({ agent: "agent-a" });
  await memory.tasks.add({ id: "t1", title: "Write the lexer" });
  await memory.tasks.claim("t1");
  await memory.tasks.done("t1");
  await memory.decisions.log({ topic: "queue", decision: "Listen", reasoning: "Fast" });
  await memory.context.wrap({
    summary: "The routes exist.",
    nextSteps: ["Add auth"],
    files: ["/srv/checkout/api/a.ts", "/srv/checkout/b.ts"],
  });
  const note = await writeDailyNote(await scene.session());
  appendFileSync(note.file as string, "\n## Empty\n\n## Mine\n\nCall the bank.\n");

  const { text } = await memory.context.briefing();
  for (const said of ["The routes exist", "Add auth", "Listen", "Write the lexer", "Call the bank", "/srv/"])
    expect(text.split(said), said).toHaveLength(2);
  expect(text).toContain("Files: in /srv/checkout/: api/a.ts, b.ts");
  expect(text).not.toContain("Empty");
  const resumed = (await memory.context.resume()).text;
  for (const said of ["The routes exist", "Add auth"]) expect(resumed.split(said), said).toHaveLength(2);
});

it("lists a lapsed claim once: as a claim in its workspace, and as ready elsewhere", async () => {
  const scene = new Scene();
  const memory = await scene.open({ agent: "agent-a" });
  await memory.tasks.add({ id: "t1", title: "Write the lexer" });
  await memory.tasks.add({ id: "t2", title: "Write the parser" });
  await memory.tasks.claim("t1");
  scene.now += DAY;

  const { text, omitted } = await memory.context.briefing();
  expect(text).toMatch(/## Claims\n- t1.*lease lapsed, so anyone may claim it.*## Ready tasks\n- t2/s);
  expect(text.split("Write the lexer")).toHaveLength(2);
  expect(omitted).toEqual([]);
  const elsewhere = await scene.open({ agent: "agent-b", cwd: scene.folder("other") });
  expect((await elsewhere.context.briefing()).text).toContain("## Ready tasks\n- t1");
});

it("tells a conversation's first and last request, and no guess that repeats its outcome", async () => {
  const scene = new Scene();
  const memory = await scene.open();
  const transcript = new Transcript(scene.folder("transcripts"), scene.workspace)
    .prompt("Write the lexer for the query language")
    .tool("Write", { file_path: join(scene.workspace, "lexer.ts"), content: "" })
    .reply("I implemented the lexer for queries.")
    .prompt("Now rename the token types everywhere")
    .reply("Looking at them.")
    .prompt("Finally fix the crash on empty input")
    .reply("I fixed the crash on empty input.");
  const { finished } = await memory.conversations.save({ session: transcript.file });
  expect(finished).toContainEqual(expect.stringMatching(/fixed the crash.*\(guessed\)/));

  const { text } = await memory.context.briefing();
  expect(text).toMatch(/Asked: Write the lexer.*\n {2}Last asked: Finally fix the crash/);
  expect(text).toMatch(/Outcome: I fixed the crash.*\n {2}Done: .*implemented the lexer/);
  expect(text.split("fixed the crash")).toHaveLength(2);
});

it("notices a rule pinned by hand in a file that it had left out", async () => {
  const scene = new Scene();
  const { knowledge, context } = await scene.open();
  const { file } = await knowledge.set("pushes", "Never push to main.");
  scene.now++;
  for (let n = 0; n < 20; n++) await knowledge.set(`other-${n}`, "Something else.");
  expect((await context.briefing()).text).not.toContain("Never push");
  writeFileSync(file as string, readFileSync(file as string, "utf8").replace("---\n", "---\npinned: true\n"));
  expect((await (await scene.open()).context.briefing()).text).toContain("## Pinned rules\n- pushes");
});

it("in full, leaves out no entry that its budget could hold", async () => {
  const { knowledge, context } = await new Scene().open();
  for (let n = 0; n < 30; n++) await knowledge.set(`topic-${n}`, "Short.");
  expect((await context.briefing({ full: true, budget: 1000 })).omitted).toEqual([]);
});

it("gives spare room to what was shortened", async () => {
  const memory = await new Scene().open();
  await memory.knowledge.set("conventions", `${"- Keep functions short.\n".repeat(100)}- The last rule.`);
  await memory.conversations.save({
    summary: `${"The parser was reworked. ".repeat(40)}The last word.`,
    nextSteps: Array.from({ length: 9 }, (_, n) => `Step ${n}`),
  });
  const { text } = await memory.context.briefing();
  expect(text).toMatch(/The last rule.*Step 8.*The last word/s);
  expect(text).not.toContain("[cut");
});
