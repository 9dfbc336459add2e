import fc from "fast-check";
import { expect, it } from "vitest";
import { mergeText } from "./merge-text.js";

const BASE = ["a", "b", "c", "d", "e"];
const changes = fc.array(fc.record({ keeps: fc.boolean(), adds: fc.nat(2) }), {
  minLength: BASE.length,
  maxLength: BASE.length,
});
const edited = (side: string) =>
  changes.map((each) =>
    each.flatMap(({ keeps, adds }, at) => [
      ...(keeps ? [BASE[at] as string] : []),
      ...Array.from({ length: adds }, (_, n) => `${side} ${at}.${n}`),
    ]),
  );

it("keeps, once, what either side added or both kept, and drops what either removed", () => {
  fc.assert(
    fc.property(edited("ours"), edited("theirs"), (ours, theirs) => {
      const merged = mergeText(BASE.join("\n"), ours.join("\n"), theirs.join("\n")).split("\n");
      const wanted = [...new Set([...ours, ...theirs])].filter(
        (line) => !BASE.includes(line) || (ours.includes(line) && theirs.includes(line)),
      );
      expect(merged.filter((line) => /^\w/.test(line)).sort()).toEqual(wanted.sort());
    }),
  );
});

it("keeps blocks of code whole when both sides add one", () => {
  const [one, two] = ["```sh\ncd app\nmake\n```", "```sh\ncd app\nmake test\n```"];
  expect(mergeText("a", `a\n\n${one}`, `a\n\n${two}`)).toBe(`a\n\n${one}\n\n${two}`);
});
