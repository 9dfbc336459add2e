import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { readBeads } from "../index.js";

const folder = mkdtempSync(join(tmpdir(), "beads-"));
const file = join(folder, "issues.jsonl");
afterAll(() => rmSync(folder, { recursive: true }));

const issue = (id: string, fields = {}) => JSON.stringify({ id, title: id.toUpperCase(), ...fields });
const edges = (...pairs: string[][]) => ({
  dependencies: pairs.map(([type, target]) => ({ type, depends_on_id: target })),
});

function read(...lines: string[]) {
  writeFileSync(file, lines.join("\n"));
  return readBeads(file);
}

describe("readBeads", () => {
  it("carries a closed issue over, with what has no field in the body", async () => {
    const { tasks, notes } = await read(
      issue("a", {
        status: "closed",
        description: "Why",
        notes: "How",
        issue_type: "bug",
        labels: ["ui"],
        assignee: "agent-a",
        close_reason: "Fixed",
        comments: [{ author: "agent-b", text: "Seen" }],
        comment_count: 1,
        created_at: "2026-01-01T01:00:00.123456-08:00",
        closed_at: "2026-01-02 10:00:00",
      }),
    );
    expect(tasks).toEqual([
      {
        id: "a",
        title: "A",
        body: "Why\n\n## Notes\n\nHow\n\n## In Beads\n\n- status: closed\n- issue type: bug",
        status: "done",
        priority: 0,
        labels: ["ui"],
        dependsOn: [],
        assignee: "agent-a",
        result: "Fixed",
        createdAt: Date.UTC(2026, 0, 1, 9, 0, 0, 123),
        finishedAt: Date.UTC(2026, 0, 2, 10),
        file,
        line: 1,
      },
    ]);
    expect(notes).toMatchObject([{ task: "a", agent: "agent-b", text: "Seen" }]);
  });

  it.each(["open", "in-progress", "hooked", "blocked"])(
    "frees an issue that is %s for any worker",
    async (status) => {
      const [task] = (await read(issue("a", { status, assignee: "agent-a" }))).tasks;
      expect([task.status, task.assignee, task.deferredUntil]).toEqual(["open", undefined, undefined]);
      expect(task.body).toContain(`- status: ${status}\n- assignee: agent-a`);
    },
  );

  it.each([
    [{ status: "pinned" }, "indefinitely"],
    [{ pinned: true }, "indefinitely"],
    [{ status: "Deferred" }, "indefinitely"],
    [{ status: "deferred", defer_until: "2030-01-01" }, Date.UTC(2030, 0, 1)],
    [{ status: "closed", pinned: true }, undefined],
  ])("defers %j until %s", async (fields, until) => {
    expect((await read(issue("a", fields))).tasks[0].deferredUntil).toBe(until);
  });

  it("sorts edges by their type and reports what it leaves out", async () => {
    const { tasks, leftOut } = await read(
      issue("a", edges(["blocks", "b"], ["Waits_For.", "c"], ["related", "b"], ["discovered-from", "c"])),
      issue("b", edges(["parent-child", "gone"], ["parent-child", "c"], ["parent-child", "a"])),
      issue("c", edges(["blocks", "absent"], ["blocks", "external:web:1"])),
      issue("gone", { status: "tombstone" }),
      JSON.stringify({ _type: "label", key: "tip" }),
    );
    expect(tasks).toMatchObject([
      { dependsOn: ["b", "c"], from: "c", body: expect.stringContaining("- related: b") },
      { parent: "c" },
      { dependsOn: [] },
    ]);
    expect(leftOut.map(({ line, what, id, reason }) => `${line} ${what} ${id}: ${reason}`)).toEqual([
      "2 edge b -> gone: parent-child: the target was deleted in Beads",
      "2 edge b -> a: parent-child: the parent is already c",
      "3 edge c -> absent: blocks: the target is not in the file",
      "3 edge c -> external:web:1: blocks: the target is in another project",
      "4 task gone: deleted in Beads",
      "5 record tip: a label record, not an issue",
    ]);
  });

  it("keeps the most recently updated of two versions", async () => {
    const { tasks, leftOut } = await read(
      issue("a", { title: "New", updated_at: "2026-01-01T09:00:00-08:00" }),
      issue("a", { title: "Old", updated_at: "2026-01-01T10:00:00Z" }),
    );
    expect(tasks).toMatchObject([{ title: "New" }]);
    expect(leftOut).toMatchObject([{ id: "a", line: 2 }]);
  });

  it("reads a byte-order mark, CRLF, blank lines and long lines", async () => {
    const title = "構\u2028".repeat(50_000);
    const { tasks } = await read(`\ufeff${issue("a", { title })}\r`, "\r", issue("b"), "");
    expect(tasks).toMatchObject([
      { title, line: 1 },
      { id: "b", line: 3 },
    ]);
  });

  it.each([
    ['{"id": "b", "tit', "not valid JSON"],
    ["<<<<<<< HEAD", "merge conflict"],
    ["[]", "not a JSON object"],
    ['{"id": "b"}', '"title" is missing'],
    [issue("b", { priority: 9 }), "not a priority"],
    [issue("b", { labels: "ui" }), "a list"],
    [issue("b", { created_at: "01/02/2026" }), "ISO 8601"],
    [issue("b", { created_at: "2026-02-30" }), "ISO 8601"],
    [issue("b", { dependencies: [{ issue_id: "c", depends_on_id: "a" }] }), "listed under"],
  ])("names %s by its line", async (text, cause) => {
    expect(await read(issue("a"), text, issue("z"))).toMatchObject({
      tasks: [{ id: "a" }, { id: "z" }],
      unreadable: [{ file, line: 2, reason: expect.stringContaining(cause) }],
    });
  });

  it("reads a memory as knowledge", async () => {
    const { documents } = await read(JSON.stringify({ _type: "memory", key: "tip", value: "Use WAL" }));
    expect(documents).toMatchObject([{ kind: "knowledge", name: "tip", body: "Use WAL" }]);
  });

  it("accounts for every line, and leaves no edge dangling", async () => {
    const id = fc.constantFrom("a", "b", "c", "d");
    const line = fc
      .tuple(
        id,
        fc.constantFrom("open", "tombstone"),
        fc.array(fc.tuple(fc.constantFrom("blocks", "parent-child"), id)),
      )
      .map(([name, status, pairs]) => issue(name, { status, ...edges(...pairs) }));
    await fc.assert(
      fc.asyncProperty(fc.array(line), async (lines) => {
        const { tasks, leftOut } = await read(...lines);
        expect(tasks.length + leftOut.filter(({ what }) => what === "task").length).toBe(lines.length);
        const targets = tasks.flatMap((task) => [...task.dependsOn, task.parent ?? task.id]);
        expect(tasks.map((task) => task.id)).toEqual(expect.arrayContaining(targets));
      }),
    );
  });
});
