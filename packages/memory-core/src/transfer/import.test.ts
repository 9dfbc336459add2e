import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { MAX_IMPORT_BYTES } from "../input/limits.js";
import { idsOf, refusal, withTasks } from "../tasks/fixture.test-support.js";

const edge = (target: string, type = "blocks") => ({ depends_on_id: target, type });

async function withExport(issues: Record<string, object>) {
  const cast = await withTasks();
  const file = join(cast.scene.folder("project/.beads"), "issues.jsonl");
  writeFileSync(
    file,
    Object.entries(issues)
      .map(([id, issue]) => JSON.stringify({ id, title: id, ...issue }))
      .join("\n"),
  );
  return { ...cast, file };
}

describe("import", () => {
  it("opens held tasks, defers pinned ones, and reports tombstones and dangling edges", async () => {
    const { memory, b } = await withExport({
      closed: { status: "closed" },
      held: { status: "in_progress", assignee: "agent-a", dependencies: [edge("closed"), edge("absent")] },
      waiting: { dependencies: [edge("held")] },
      pinned: { status: "pinned" },
      deferred: { status: "deferred" },
      gone: { status: "tombstone" },
    });
    const { added, leftOut } = await memory.import(".");
    expect(added).toEqual({ tasks: 5, dependencies: 2 });
    expect(leftOut.map(({ id }) => id).sort()).toEqual(["gone", "held -> absent"]);
    expect(await idsOf(b.next())).toEqual(["held"]);
    expect(await b.status()).toMatchObject({ deferred: 2, blocked: 1, stuck: [] });
  });

  it("leaves out an edge that would deadlock, and never counts related ones", async () => {
    const { memory, tasks, file } = await withExport({
      epic: { dependencies: [edge("child"), edge("peer", "related")] },
      child: { dependencies: [edge("epic", "parent-child")] },
      peer: { dependencies: [edge("epic", "related")] },
    });
    expect((await memory.import(file)).leftOut).toContainEqual(
      expect.objectContaining({ id: "epic -> child", line: 1, reason: expect.stringContaining("deadlock") }),
    );
    expect(await idsOf(tasks.next())).toEqual(["child", "peer"]);
  });

  it("neither reopens nor brings back a task when it is repeated", async () => {
    const { memory, tasks, file } = await withExport({ x: {}, y: {} });
    await memory.import(file, { dryRun: true });
    expect((await memory.import(file)).added.tasks).toBe(2);
    await tasks.done("x");
    await tasks.remove("y");
    expect(await memory.import(file)).toMatchObject({ added: { tasks: 0 }, alreadyKnown: 2 });
    expect(await idsOf(tasks.list())).toEqual([]);
  });

  it("stops whole at a bad line, and says which", async () => {
    const { memory, tasks, file } = await withExport({ good: {}, "two words": {} });
    expect(await refusal(memory.import(file))).toMatchObject({
      exitStatus: 2,
      message: expect.stringContaining("issues.jsonl:2:"),
    });
    expect(await idsOf(tasks.list())).toEqual([]);
  });

  it("refuses a file over 1 GiB", async () => {
    const { memory, file } = await withExport({});
    truncateSync(file, MAX_IMPORT_BYTES + 1);
    expect((await refusal(memory.import(file))).code).toBe("LIMIT_EXCEEDED");
  });
});

it("locates both a broken line and a merge marker among good ones, and leaves the file as it is", async () => {
  const { memory, tasks, file } = await withExport({});
  const lines = Array.from({ length: 28 }, (_, n) => JSON.stringify({ id: `t${n}`, title: "Good" }));
  const text = lines.toSpliced(20, 0, "<<<<<<< ours").toSpliced(4, 0, '{"id":').join("\n");
  writeFileSync(file, text);
  expect((await refusal(memory.import(file))).message).toMatch(/:5: .*JSON.*:22: .*conflict/s);
  await memory.import(file, { skipUnreadable: true });
  await tasks.add({ title: "Next" });
  expect([(await tasks.list()).total, readFileSync(file, "utf8")]).toEqual([29, text]);
});
