import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { SECRET } from "../tasks/fixture.test-support.js";
import { AttemptLog } from "./attempt-log.js";

const armour = (edge: string) => `-----${edge} PRIVATE KEY-----\n`;
const KEY = armour("BEGIN") + `${"MIIEvQIBADANBgkq".repeat(4)}\n`.repeat(3) + armour("END");

function logger() {
  const { root } = new Scene();
  let files = 0;
  return (text: string, cuts: number[]) => {
    const file = join(root, `${files++}.log`);
    const log = new AttemptLog(file);
    const starts = [0, ...cuts.toSorted((a, b) => a - b)];
    for (const [index, start] of starts.entries()) log.write("stdout", text.slice(start, starts[index + 1]));
    log.finishStep();
    return readFileSync(file, "utf8");
  };
}

it("replaces secrets wherever the writes divide them", () => {
  const logged = logger();
  const text = `a ${SECRET.slice(0, 9)}\u001b[1m${SECRET.slice(9)} b\n${KEY}end`;
  fc.assert(
    fc.property(fc.array(fc.nat(text.length), { maxLength: 30 }), (cuts) => {
      expect(logged(text, cuts)).toBe("a [REDACTED:github-token] b\n[REDACTED:private-key]\nend\n");
    }),
  );
});

it("replaces secrets in a line too long to hold", () => {
  const logged = logger();
  const line = (secret: string) => `["${secret}","😀${"-".repeat(60)}"],`.repeat(3000);
  fc.assert(
    fc.property(fc.integer({ min: 270_000, max: 280_000 }), (cut) => {
      expect(logged(line(SECRET), [cut]) === `${line("[REDACTED:github-token]")}\n`).toBe(true);
    }),
    { numRuns: 15 },
  );
});
