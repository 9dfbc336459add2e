import fc from "fast-check";
import { expect, it } from "vitest";
import { dayOf, readMemoryFile, reframed } from "./read-memory-file.js";
import { framed, frameFor } from "./write-memory-file.js";

const word = fc
  .oneof(fc.string({ unit: "grapheme" }), fc.string())
  .map((text) => text.trim())
  .filter(Boolean);
const fields = fc.record({
  name: word,
  description: word,
  tags: fc.array(word, { minLength: 1 }),
  pinned: fc.boolean(),
});
const body = fc
  .array(fc.oneof(word, fc.constantFrom("---", "", "name: x")))
  .map((lines) => lines.join("\n").trim());

it("reads back the fields and body that were written", () => {
  fc.assert(
    fc.property(fields, body, (given, text) => {
      expect(readMemoryFile(framed(frameFor(given), text), "a.md")).toMatchObject({
        fields: given,
        body: text,
      });
    }),
  );
});

it("puts a file together again byte for byte, however it was saved", () => {
  const start = fc.constantFrom("", "\ufeff", "\n\n");
  fc.assert(
    fc.property(start, fields, body, fc.constantFrom("\n", "\r\n"), (start, given, text, ending) => {
      const saved = (start + framed(frameFor(given), text)).replaceAll("\n", ending);
      const file = readMemoryFile(saved, "a.md");
      expect(framed(file.frame, file.body)).toBe(saved);
    }),
  );
});

it("changes fields in a person's front matter and keeps the rest", () => {
  const { frame } = readMemoryFile("---\n# mine\nowner: ops\ndescription: old\n---\ntext\n", "a.md");
  fc.assert(
    fc.property(fields, (given) => {
      const text = framed(reframed(frame, given), "text");
      expect(text).toContain("# mine\nowner: ops\n");
      expect(readMemoryFile(text, "a.md").fields).toMatchObject(given);
    }),
  );
});

it("reads a date in any spelling that has one meaning", () => {
  for (const typed of [
    "2031-03-19",
    "2031/3/19",
    "19.03.2031",
    "3/19/2031",
    "March 19th, 2031",
    "2031年3月19日",
  ])
    expect(dayOf(typed)).toBe("2031-03-19");
  for (const typed of ["01/02/2031", "2031-02-30", "soon"]) expect(dayOf(typed)).toBeUndefined();
});
