import fc from "fast-check";
import { expect, it } from "vitest";
import { asInsertion, withFields } from "./splice.js";

const text = (minLength: number) =>
  fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), minLength });

it("replays any change that it takes for an insertion, both ways", () => {
  fc.assert(
    fc.property(text(1), text(1), text(0), (start, added, end) => {
      const [before, after] = [start + end, start + added + end];
      const splices = JSON.parse(JSON.stringify(asInsertion(before, after) ?? { before, after }));
      expect(withFields({ body: before }, { body: splices.after }).body).toBe(after);
      expect(withFields({ body: after }, { body: splices.before }).body).toBe(before);
    }),
  );
});

it("holds only the added text of an append, and declines other changes", () => {
  expect(asInsertion("ab", "abc")?.after).toEqual({ at: 2, insert: "c" });
  expect(asInsertion("ab", "xbc")).toBeUndefined();
});
