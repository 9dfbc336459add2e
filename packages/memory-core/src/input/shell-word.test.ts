import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { shellWord } from "./shell-word.js";

it.skipIf(process.platform === "win32")("gives a shell back each word as it was", () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."xé '\"\\$*?~#!{,}=-") }), 300);
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${words.map(shellWord).join(" ")}`], {
    encoding: "utf8",
  });
  expect(printed).toBe(`${words.join("\n")}\n`);
});
