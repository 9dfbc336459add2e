import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { FormatError, readPlan, readPlanFile } from "../index.js";

const read = (text: string) => readPlan(text, "plan.yaml");
const withoutLines = (text: string) => read(text).map(({ line: _, ...task }) => task);

describe("readPlan", () => {
  it("reads every field, and nested tasks after their parent", () => {
    const plan = `tasks:
  - id: ship
    title: Ship
    body: |
      One
      Two
    priority: 1
    after: [build, build]
    labels: [release]
    files: src/*.{ts,js}
    assignee: agent-a
    tasks:
      notes: Write notes`;
    expect(read(plan)).toEqual([
      {
        id: "ship",
        title: "Ship",
        body: "One\nTwo",
        priority: 1,
        dependsOn: ["build"],
        labels: ["release"],
        files: ["src/*.{ts,js}"],
        assignee: "agent-a",
        line: 2,
      },
      { id: "notes", title: "Write notes", parent: "ship", line: 13 },
    ]);
  });

  it.each([
    "- {id: a, title: A, body: B, priority: 1, after: [x, y]}",
    "Tasks:\r  a: {Title: A, description: B, PRIORITY: P1, depends_on: x y}",
    "\ufeff---\r\ntasks:\r\n\r\n- id: a\r\n  description: A\r\n  body: B\r\n  priority: High\r\n  needs: x, y\r\n",
    "- {id: a, title: A, body: B, priority: 1, parent: ~, dependsOn: [&x x, y, *x]}",
  ])("gives the same task for %j", (plan) => {
    expect(withoutLines(plan)).toEqual([
      { id: "a", title: "A", body: "B", priority: 1, dependsOn: ["x", "y"] },
    ]);
  });

  it.each(["1.10", "007", "no", "null", "1e3", "2026-01-01", "__proto__"])("keeps %s as typed", (word) => {
    expect(read(`tasks:\n  ${word}: ${word}\n  b: {title: B, after: [${word}]}`)).toMatchObject([
      { id: word, title: word },
      { dependsOn: [word] },
    ]);
  });

  it("tells an emptied field from one that is not mentioned", () => {
    expect(withoutLines("- id: a\n  title: A\n  after:\n  labels: null\n  body:")).toEqual([
      { id: "a", title: "A", dependsOn: [], labels: [], body: "" },
    ]);
  });

  it.each([
    ["# nothing\n", 1, "empty"],
    ["```yaml\ntasks: []\n```", 1, "code fence"],
    ["- id:\u00a0a\n  title: A", 1, "no-break space"],
    ["just words", 1, "list or a map"],
    ["steps: []", 1, 'Unknown key "steps"'],
    ["- id: a\n  titel: A", 2, 'Unknown key "titel"'],
    ["- id: a\n  title: A\n  after: x\n  needs: y", 4, "repeats"],
    ["tasks:\n  a: A\n  a: B", 3, "already used on line 2"],
    ["tasks:\n  a: {id: b, title: B}", 2, "second id"],
    ["- title: A", 1, "no id"],
    ["tasks:\n  a:", 2, "no title"],
    ["- Build it", 1, "needs an id"],
    ["- id: a\n  title: [A]", 2, "must be text"],
    ["- id: a\n  title: A\n  priority: 5", 3, "not a priority"],
    ["- id: a\n  title: A\n  body: B\n  description: C", 4, "both"],
    ["- id: a\n  title: A\n  tasks:\n  - {id: b, title: B, parent: c}", 4, "another parent"],
    ["- {id: null, title: A}\n- {id: b, title: B, after: null}", 2, "could mean"],
    ["tasks:\n\ta: A", 2, "tab"],
    ["tasks: []\n---\ntasks: []", 2, "several"],
    ["- id: a\n  title: Fix: it", 2, "Invalid YAML"],
    ["- id: a\n  title: !urgent fix", 2, "Invalid YAML"],
    ["- id: a\n  title: A\n  files: *.ts", 3, "no anchor"],
    ["&all [{id: a, title: A, tasks: *all}]", 1, "already used"],
  ])("refuses %j at its line", (plan, line, cause) => {
    expect(() => read(plan)).toThrow(
      expect.objectContaining({ file: "plan.yaml", line, message: expect.stringContaining(cause) }),
    );
  });

  it("refuses aliases that multiply the plan", () => {
    const copies = Array.from({ length: 100 }, (_, n) => `  t${n}: *big`);
    expect(() => read([`tasks:\n  a: &big ${"x".repeat(100_000)}`, ...copies].join("\n"))).toThrow(
      "Aliases expand",
    );
  });

  it("reads back any ids and titles that YAML can write", () => {
    const name = fc
      .string({ unit: "grapheme" })
      .map((text) => text.trim())
      .filter(Boolean);
    const tasks = fc.uniqueArray(fc.record({ id: name, title: name }), { selector: ({ id }) => id });
    fc.assert(
      fc.property(tasks, (written) => {
        expect(withoutLines(stringify({ tasks: written }))).toEqual(written);
      }),
    );
  });

  it("answers any text with tasks or a FormatError", () => {
    const piece = fc.constantFrom(
      "tasks:",
      "\n",
      "  ",
      "- ",
      "id: ",
      "title: ",
      "a",
      "[",
      "]",
      "{",
      "}",
      "&a ",
      "*a",
      "? ",
      ":",
      ",",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        try {
          for (const task of read(pieces.join(""))) expect(task.id).not.toBe("");
        } catch (error) {
          expect(error).toBeInstanceOf(FormatError);
        }
      }),
      { numRuns: 1000 },
    );
  });
});

describe("readPlanFile", () => {
  it("reads UTF-8, refuses UTF-16 and leaves a missing file to Node", () => {
    const folder = mkdtempSync(join(tmpdir(), "plan-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "plan.yaml");
    expect(() => readPlanFile(file)).toThrow(expect.objectContaining({ code: "ENOENT" }));
    writeFileSync(file, "\ufefftasks: {a: 構築}");
    expect(readPlanFile(file)).toEqual([{ id: "a", title: "構築", line: 1 }]);
    writeFileSync(file, "\ufefftasks: {a: A}", "utf16le");
    expect(() => readPlanFile(file)).toThrow("not UTF-8");
  });
});
