import { appendFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readTranscript } from "./index.js";
import { claude, codex, digestOf, gemini, jsonl, scratch, write } from "./transcripts.test-support.js";

const clean = (text: string) => text.replace(/KEY[\s\S]*?END/g, "[redacted]");
const id = fc.constantFrom("1", "2", "3", "4");
const words = fc.oneof(
  fc.constantFrom(
    "make",
    "The root cause is KEY. One END.",
    "还需要补充测试用例。",
    "Should I also update the docs?",
    "Let me look:",
  ),
  fc.nat(20).map((number) => `I fixed the bug number ${number}.`),
);
const step = fc.record({ id, words, failed: fc.boolean(), number: fc.nat(500), pick: fc.nat(4) });
const conversation = fc.array(step, { maxLength: 60, size: "max" }).chain((steps) =>
  fc.constantFrom<object[]>(
    [
      claude.user("Go"),
      ...steps.flatMap(
        ({ id, words, failed, number, pick }) =>
          [
            claude.user(words),
            claude.says(words),
            claude.assistant(id, [], number),
            claude.tool(id, "Bash", { command: id }, words, failed),
            claude.tool(id, "Edit", { file_path: words }, words, failed),
          ][pick] ?? [],
      ),
    ],
    [
      codex.meta(),
      ...steps.flatMap(
        ({ id, words, failed, number, pick }) =>
          [
            codex.event("user_message", { message: words }),
            codex.event("agent_message", { message: words }),
            codex.tokens(number),
            codex.tool(id, "shell_command", { command: words }, `Exit code: ${Number(failed)}\n${words}`),
            codex.tool(id, "apply_patch", `*** Add File: ${id}`, failed ? words : "Success"),
          ][pick] ?? [],
      ),
    ],
    [
      gemini.meta,
      ...steps.flatMap(
        ({ id, words, failed, number, pick }) =>
          [
            gemini.user(id, words),
            gemini.says(id, words),
            { $rewindTo: id },
            { $set: { messages: [gemini.user(`${number}`, words)] } },
            gemini.says(id, "", [
              {
                id: `${number}`,
                name: "replace",
                args: { file_path: id },
                status: failed ? "error" : "success",
              },
            ]),
          ][pick] ?? [],
      ),
    ],
  ),
);

it("gives the same digest however the reading is split", async () => {
  await fc.assert(
    fc.asyncProperty(conversation, fc.array(fc.nat()), async (records, cuts) => {
      const file = join(scratch(), "s1.jsonl");
      const bytes = Buffer.from(jsonl(records));
      const first = bytes.indexOf("\n");
      const ends = [...cuts.map((cut) => first + (cut % (bytes.length - first))), bytes.length].sort(
        (a, b) => a - b,
      );
      let stored = "{}";
      for (const [index, end] of ends.entries()) {
        appendFileSync(file, bytes.subarray(ends[index - 1] ?? 0, end));
        stored = JSON.stringify(await readTranscript(file, { resume: JSON.parse(stored).state, clean }));
        expect(stored).not.toContain("KEY");
      }
      expect(JSON.parse(stored).digest).toEqual((await readTranscript(file, { clean })).digest);
    }),
  );
});

it("counts what it passes over, and reads a half-written line once it is whole", async () => {
  const last = jsonl([claude.user("Two")]);
  const file = write(
    join(scratch(), "s1.jsonl"),
    `${jsonl([claude.user("One"), { type: "new" }])}oops\n${last.slice(0, 20)}`,
  );
  const { digest, state } = await readTranscript(file);
  expect(digest.skipped).toEqual({ unknownRecords: 1, unreadableLines: 1, halfWrittenLine: true });
  appendFileSync(file, last.slice(20));
  const seen: string[] = [];
  const later = await readTranscript(file, {
    resume: state,
    clean: (text) => {
      seen.push(text);
      return text;
    },
  });
  expect(later.digest).toMatchObject({ prompts: ["One", "Two"], skipped: { halfWrittenLine: false } });
  expect(seen).toEqual(["Two"]);
});

it.each([[["Uno", "Two", "Three"]], [["One"]]])(
  "starts again when the file has become %j",
  async (prompts) => {
    const file = write(join(scratch(), "s1.jsonl"), [claude.user("One"), claude.user("Two")]);
    const { state } = await readTranscript(file);
    write(
      file,
      prompts.map((prompt) => claude.user(prompt)),
    );
    expect((await readTranscript(file, { resume: state })).digest.prompts).toEqual(prompts);
  },
);

it("reads long lines, CRLF, blank lines and a byte-order mark as it does a plain file", async () => {
  const plain = jsonl([claude.user("一"), claude.user("长".repeat(300_000)), claude.user("三")]);
  const digest = await digestOf(`\uFEFF${plain.replaceAll("\n", "\r\n\r\n")}`);
  expect(digest.promptCount).toBe(3);
  expect(digest).toEqual(await digestOf(plain));
});

it.each(["", "# Notes\n", '{"id":"bd-1","title":"A task"}\n', '{\n  "name": "app"\n}\n'])(
  "refuses %j by name",
  async (content) => {
    const file = write(join(scratch(), "other.jsonl"), content);
    await expect(readTranscript(file)).rejects.toMatchObject({ name: "FormatError", file });
  },
);

it("takes in no text that holds the briefing", async () => {
  const briefing = "BRIEFING. We decided to use SQLite.";
  const digest = await digestOf(
    [
      claude.user([{ text: briefing }, { text: "Go" }]),
      claude.user(briefing, { isCompactSummary: true }),
      claude.says(briefing),
      ...claude.tool("1", "Bash", { command: `echo ${briefing}` }, briefing, true),
    ],
    { ignore: "BRIEFING" },
  );
  expect(digest.prompts).toEqual(["Go"]);
  expect(JSON.stringify(digest)).not.toContain("SQLite");
});

it("cleans a text before cutting it", async () => {
  const { prompts } = await digestOf([claude.user(`Use KEY${"x".repeat(5000)}END`)], { clean });
  expect(prompts).toEqual(["Use [redacted]"]);
});

it("keeps a small state, and the first and last prompts, of a long conversation", async () => {
  const turns = Array.from({ length: 2000 }, (_, turn) => [
    claude.user(`Prompt ${turn}`),
    claude.says(`I fixed the bug number ${turn}.`),
    ...claude.tool(`${turn}`, "Bash", { command: `make ${turn}` }, "no", true),
  ]);
  const { digest, state } = await readTranscript(write(join(scratch(), "s1.jsonl"), turns.flat()));
  expect([digest.promptCount, digest.prompts[0], digest.prompts.at(-1)]).toEqual([
    2000,
    "Prompt 0",
    "Prompt 1999",
  ]);
  expect(JSON.stringify(state).length).toBeLessThan(10_000);
});

it("guesses from English and Chinese prose, but not from code or answered questions", async () => {
  const { guesses } = await digestOf([
    claude.says("Should I start with the parser?"),
    claude.user("Yes"),
    claude.says(
      "The root cause is a stale cache. I chose SQLite for it.\n```\nFixed in the code block\n```\n## Next steps\n- Write docs",
    ),
    claude.says("已修复登录超时的问题。还需要补充测试。是否需要更新文档？"),
  ]);
  expect(guesses).toEqual({
    decisions: ["I chose SQLite for it."],
    findings: ["The root cause is a stale cache."],
    finished: ["已修复登录超时的问题。"],
    pending: ["Write docs", "还需要补充测试。"],
    questions: ["是否需要更新文档？"],
  });
});
