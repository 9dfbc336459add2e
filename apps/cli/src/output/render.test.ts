import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { jsonLine } from "./escape.js";
import { PIPE, render } from "./render.js";
import { terminal } from "./terminal.js";

const NOW = Date.UTC(2031, 2, 9);
const screen = (columns: number, colour = false) => terminal({ columns, colour, now: NOW });
const OBEYED = /(?![\n\t])[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;
const hostile = fc.string({
  unit: fc.constantFrom(
    "a",
    " ",
    "語",
    "\u001b[2J",
    "\u009b",
    "\r",
    "\n",
    "\t",
    "\u0007",
    "\u202e",
    "\u2028",
  ),
});

describe("stored text", () => {
  it("never reaches a terminal or a pipe as a control character", () => {
    fc.assert(
      fc.property(hostile, fc.constantFrom(PIPE, screen(40)), (text, medium) => {
        const blocks = [
          text,
          { text, tone: "bad" },
          [text],
          { fields: [["Name", text]] },
          { columns: ["a"], rows: [[text]] },
        ];
        for (const block of blocks) expect(render(block, medium)).not.toMatch(OBEYED);
        expect(render({ exact: text }, screen(40))).not.toMatch(OBEYED);
      }),
    );
  });

  it("comes back whole from one harmless line of JSON", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const line = jsonLine({ text });
        expect(line).not.toMatch(OBEYED);
        expect(line.indexOf("\n")).toBe(line.length - 1);
        expect(JSON.parse(line)).toEqual({ text });
      }),
    );
  });

  it("adds no row or column in a pipe", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(hostile, hostile)), (rows) => {
        const lines = render({ columns: ["a", "b"], rows }, PIPE)
          .split("\n")
          .slice(0, -1);
        expect(lines.map((line) => line.split("\t").length)).toEqual(rows.map(() => 2));
      }),
    );
  });
});

describe("a table on a terminal", () => {
  it("lines up and fits the window in any script", () => {
    const cell = fc.string({
      unit: fc.constantFrom("a", "語", "한", "e\u0301", "👩‍🚀"),
      minLength: 1,
      maxLength: 60,
      size: "max",
    });
    fc.assert(
      fc.property(
        fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 }),
        fc.integer({ min: 30, max: 120 }),
        (cells, columns) => {
          const rows = cells.map(([one, other], at) => [`task-${at}`, one, other, "|"]);
          const lines = render({ columns: ["id", "one", "other", "|"], rows }, screen(columns))
            .trimEnd()
            .split("\n");
          const widths = new Set(lines.map((line) => stringWidth(line)));
          expect(widths.size).toBe(1);
          expect(Math.max(...widths)).toBeLessThanOrEqual(columns);
        },
      ),
      { numRuns: 40 },
    );
  });

  it("keeps ids whole, drops empty columns and tells times from now", () => {
    const rows = [
      ["a-rather-long-id", "", { time: new Date(NOW - 300_000).toISOString() }, "認証トークンを更新する"],
    ];
    expect(render({ columns: ["id", "holder", "when", "title"], rows }, screen(37))).toBe(
      "ID                WHEN    TITLE\na-rather-long-id  5m ago  認証トーク…\n",
    );
  });

  it("is coloured only where the terminal allows", () => {
    const failed = { text: "failed", tone: "bad" } as const;
    expect([true, false].map((colour) => render(failed, screen(80, colour)))).toEqual([
      "\u001b[31mfailed\u001b[39m\n",
      "failed\n",
    ]);
  });
});
