import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { linesOf } from "./standard-input.js";

it("finds the same lines however the bytes arrive, and keeps none that is too long", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "語", "\r", "\u2028"), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 30 }), async (lines, size) => {
      const bytes = Buffer.from(lines.join("\n"));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const found = [];
      for await (const each of linesOf(Readable.from(chunks), 12)) found.push(each?.toString() ?? null);
      expect(found).toEqual(lines.map((text) => (Buffer.byteLength(text) > 12 ? null : text)));
    }),
  );
});
