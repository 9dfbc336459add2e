import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { killedAtStep } from "./conditions.js";

it.each([
  ["making the store", []],
  ["replacing its Markdown file", [["knowledge", "set", "topic", "First"]]],
])(
  "a write killed at any step of %s holds up no one, and is there whole or not at all",
  async (_, earlier) => {
    let step = 1;
    for (; ; step++) {
      const box = new Sandbox();
      if (earlier.length > 0) await box.batch(earlier);
      const { status } = await box.run(["knowledge", "set", "topic", "Killed"], {
        env: killedAtStep(step, box.root),
      });
      if (status !== null) break;

      const [, claimed, { body, file }, { healthy }] = await box.batch([
        ["tasks", "add", "t", "Task"],
        ["tasks", "claim"],
        ["knowledge", "set", "topic", "Last"],
        ["doctor"],
      ]);
      expect([claimed.id, healthy]).toEqual(["t", true]);
      expect(body).toMatch(earlier.length > 0 ? /^First\s+(Killed\s+)?Last$/ : /^(Killed\s+)?Last$/);
      expect(readFileSync(file, "utf8")).toContain(body);
    }
    expect(step).toBeGreaterThan(1);
  },
);
