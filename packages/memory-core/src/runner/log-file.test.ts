import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { LogFile } from "./log-file.js";

const LIMIT = 200;

it("stays within its limit, keeps the start and the end, and counts what it left out", () => {
  const { root } = new Scene();
  let files = 0;
  const piece = fc.string({
    unit: fc.constantFrom("a", "b", "\n", "é", "€", "😀"),
    maxLength: 120,
    size: "max",
  });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const path = join(root, `${files++}.log`);
      const file = new LogFile(path, LIMIT);
      for (const text of pieces) {
        file.append(text);
        expect(statSync(path).size).toBeLessThanOrEqual(LIMIT);
      }
      const [given, kept] = [pieces.join(""), readFileSync(path, "utf8")];
      if (Buffer.byteLength(given) <= LIMIT) return void expect(kept).toBe(given);

      const [start = "", leftOut, end = ""] = kept.split(/\n\[(\d+) bytes of output are left out here\]\n/);
      expect([start, end]).toEqual([given.slice(0, start.length), given.slice(-end.length)]);
      expect(Buffer.byteLength(start + end) + Number(leftOut)).toBe(Buffer.byteLength(given));
      // A cut may move by three bytes, to spare a character.
      for (const part of [start, end]) expect(Buffer.byteLength(part)).toBeGreaterThanOrEqual(LIMIT / 4 - 3);
    }),
  );
});
