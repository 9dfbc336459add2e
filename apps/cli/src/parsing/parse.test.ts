import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { argument, count, toggle, value, values } from "./inputs.js";
import { parseWords } from "./parse.js";
import { flagWords, sortWords } from "./words.js";

const flags = { body: value("TEXT", ""), file: values("GLOB", "", ["files"]), limit: count("N", "") };
const baseFlags = { json: toggle("") };
const known = { ...flags, ...baseFlags };
const parse = (...words: string[]) =>
  parseWords(
    words,
    { args: { title: argument("") }, flags, baseFlags, strict: true },
    { typedName: "yd try", hasInput: false },
  );

const tricky = fc.constantFrom(
  "--",
  "-",
  "-h",
  "--help",
  "--json",
  "--body",
  "--files",
  "--body=x",
  "--odd",
  "- item",
  "",
  "a=b",
);
const word = fc.oneof(tricky, fc.string(), fc.string({ unit: "grapheme" }));

describe("sorting words", () => {
  it("accounts for every word once", () => {
    fc.assert(
      fc.property(fc.array(word), (words) => {
        const sorted = sortWords(words, known);
        const joined = flagWords(words).filter((typed) => /^--(body|files?|limit|json)=/.test(typed));
        const valueWords = sorted.flags.filter((flag) => flag.value !== undefined).length - joined.length;
        const counted =
          sorted.flags.length + valueWords + sorted.positionals.length + sorted.unknownFlags.length;
        expect(counted).toBe(words.length - (words.includes("--") ? 1 : 0));
      }),
    );
  });

  it("sees --json exactly where the choice of output does", () => {
    fc.assert(
      fc.property(fc.array(tricky), (words) => {
        const asFlag = sortWords(words, known).flags.some(({ name }) => name === "json");
        expect(asFlag).toBe(flagWords(words).includes("--json"));
      }),
    );
  });
});

describe("parsing", () => {
  it("delivers any text unchanged after -- or =", async () => {
    await fc.assert(
      fc.asyncProperty(word, word, word, async (title, body, file) => {
        const parsed = await parse(`--body=${body}`, `--files=${file}`, "--", title);
        expect(parsed).toMatchObject({ args: { title }, flags: { body, file: [file] } });
      }),
      { numRuns: 400 },
    );
  });

  it.each(["- a bullet", "-5", "---", "-v is broken", "--json is broken", "--- a/x\n+++ b/x"])(
    "takes %j for text",
    async (text) => {
      expect(await parse(text, "--body", text)).toMatchObject({
        args: { title: text },
        flags: { body: text },
      });
    },
  );

  it.each([
    [[], "yd try needs TITLE."],
    [["a", "b"], 'Unexpected argument "b".'],
    [["a", "-q"], "There is no flag -q."],
    [["a", "--files"], "--file needs a value."],
    [["a", "--body", "--json"], "--body needs a value."],
    [["a", "--body", "--", "--json"], "--body needs a value."],
    [["a", "--json=yes"], "--json takes no value."],
    [["a", "--limit", "few"], "--limit: Expected an integer but received: few."],
  ])("refuses %j", async (words, message) => {
    await expect(parse(...words)).rejects.toMatchObject({ code: "BAD_INPUT", message });
  });

  it("names each missing argument, and shows their order", async () => {
    const args = { topic: argument(""), decision: argument(""), reasoning: argument("") };
    const grammar = { args, flags, baseFlags, strict: true };
    await expect(parseWords(["a"], grammar, { typedName: "yd try", hasInput: false })).rejects.toMatchObject({
      message: "yd try needs DECISION and REASONING.",
      hint: expect.stringContaining("TOPIC DECISION REASONING"),
    });
  });
});
