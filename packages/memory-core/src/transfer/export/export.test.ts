import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Scene } from "../../scene.test-support.js";
import { STATEMENTS } from "../../store/format-1.js";
import { exported, openClone, play, START, saved, steps } from "./clone.test-support.js";
import { HEADER, KINDS } from "./kinds.js";

async function pair() {
  const scene = new Scene();
  return { scene, a: await openClone(scene, "a"), b: await openClone(scene, "b") };
}

it("exports every table and column, or declares it left out", () => {
  const tables = STATEMENTS.flatMap((statement) => [
    ...statement.matchAll(/^create table (\w+) \((.*)\)$/gs),
  ]);
  expect(tables.length).toBeGreaterThan(15);
  for (const [, table = "", columns = ""] of tables.filter(([, name = ""]) => !(name in HEADER.leftOut))) {
    const kind = Object.values(KINDS).find(({ record }) => record.table === table);
    expect(kind, table).toBeDefined();
    const names = [...columns.matchAll(/(\w+)"? (?:text|integer|bigint)/g)].map(([, name]) => name);
    const local = table === "workspaces" ? ["fingerprint", "machine"] : (kind?.record.derived ?? []);
    expect([...Object.keys(kind?.schema.shape ?? {}), ...local].sort()).toEqual(names.sort());
  }
});

it("restores any history to the same export and the same readiness", async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (list) => {
      const { scene, a, b } = await pair();
      await play(scene, a, [...START, ...list]);
      const first = await exported(a);
      expect((await b.import(saved(scene, first))).leftOut).toEqual([]);
      expect(await exported(b)).toBe(first);
      expect(await b.tasks.next({ limit: 0 })).toEqual(await a.tasks.next({ limit: 0 }));
      await b.import(saved(scene, first));
      expect(await exported(b)).toBe(first);
      await scene.dispose();
    }),
    { numRuns: 15 },
  );
});

it("lets an old export undo nothing, and says what it skipped", async () => {
  const { scene, a } = await pair();
  await play(scene, a, [
    ...START,
    ["claim", "a", "", ""],
    ["learn", "d", "", "private words"],
    ["learn", "a", "", "old"],
  ]);
  const file = saved(scene, await exported(a));
  await play(scene, a, [
    ["done", "a", "", "ok"],
    ["remove", "b", "", ""],
    ["purge", "", "", ""],
    ["rewrite", "", "", "new"],
  ]);
  const before = await exported(a);
  expect((await a.import(file)).leftOut.map(({ id }) => id)).toEqual([
    "a",
    "b",
    "knowledge x",
    "knowledge y",
  ]);
  expect(await exported(a)).toBe(before);
});

it("merges newer work and purges, but no claim and no edge that would deadlock", async () => {
  const { scene, a, b } = await pair();
  await play(scene, a, [...START, ["learn", "a", "", "base"], ["learn", "d", "", "private words"]]);
  await b.import(saved(scene, await exported(a)));
  await play(scene, b, [
    ["link", "a", "b", ""],
    ["learn", "a", "", "from b"],
  ]);
  await play(scene, a, [
    ["link", "b", "a", ""],
    ["done", "c", "", "ok"],
    ["add", "d", "", "d"],
    ["claim", "d", "", ""],
    ["learn", "a", "", "from a"],
    ["purge", "", "", ""],
  ]);
  const report = await b.import(saved(scene, await exported(a)));
  expect(report.leftOut).toContainEqual(expect.objectContaining({ what: "edge", id: "b -> a" }));
  expect(await b.tasks.show("c")).toMatchObject({ status: "done" });
  expect(await b.tasks.show("d")).toMatchObject({ status: "open", assignee: null });
  expect((await b.knowledge.get("x")).body).toBe("base\n\nfrom b\n\nfrom a");
  expect(await exported(b)).not.toContain("private words");
});

it("keeps two clones' made ids and edges apart", async () => {
  const { scene, a, b } = await pair();
  const both = await openClone(scene, "both");
  const edges = [];
  for (const clone of [a, b]) {
    let dependsOn: string[] = [];
    for (let count = 0; count < 200; count++) {
      const { id } = await clone.tasks.add({ title: `step ${count}`, dependsOn });
      edges.push([id, dependsOn]);
      dependsOn = [id];
    }
    await both.import(saved(scene, await exported(clone)));
  }
  expect(
    (await both.tasks.list({ limit: 0 })).items.map(({ id, dependsOn }) => [id, dependsOn]).sort(),
  ).toEqual(edges.sort());
});

it("names bad lines and imports nothing, unless told to skip them", async () => {
  const { scene, a, b } = await pair();
  await play(scene, a, START);
  const text = await exported(a);
  const file = saved(scene, text.replace('"priority":2', '"priority":9'));
  await expect(b.import(file)).rejects.toMatchObject({
    code: "BAD_FILE",
    message: expect.stringContaining(":2: priority"),
  });
  expect((await b.tasks.list()).total).toBe(0);
  expect(await b.import(file, { skipUnreadable: true })).toMatchObject({
    added: { tasks: 2 },
    leftOut: [{ line: 2 }],
  });
  await expect(b.import(saved(scene, text.replace('{"is":"end"}', "")))).rejects.toThrow(/cut short/);
  await expect(b.import(saved(scene, text.replace('"version":1', '"version":2')))).rejects.toThrow(
    /format 2/,
  );
});

it("reads an export with a byte-order mark and CRLF, and replaces secrets in its history too", async () => {
  const { scene, a, b } = await pair();
  await a.tasks.add({ id: "a", title: "use KEY" });
  const secret = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const text = (await exported(a)).replaceAll("KEY", secret).replaceAll("\n", "\r\n\r\n");
  expect(await b.import(saved(scene, `\ufeff${text}`))).toMatchObject({ added: { tasks: 1 }, redacted: 2 });
  expect(await exported(b)).not.toContain(secret);
});

it("replaces an earlier export, and no other file", async () => {
  const { a } = await pair();
  await a.export("backup.jsonl");
  await a.tasks.add({ id: "a", title: "a" });
  await a.export("backup.jsonl");
  expect(readFileSync(join(a.workspace, "backup.jsonl"), "utf8")).toBe(await exported(a));
  writeFileSync(join(a.workspace, "notes.md"), "mine");
  await expect(a.export("notes.md")).rejects.toMatchObject({ code: "ALREADY_EXISTS" });
});
