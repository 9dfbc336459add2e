import {
  appendFileSync,
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import type { Memory } from "../../../memory.js";
import { storeFile } from "../../../project/memory-folder.js";
import { Scene } from "../../../scene.test-support.js";
import { backUp } from "../back-up.js";
import { execIn } from "../connection.js";
import { Shelf } from "./shelf.js";

const DOCTOR = { launcher: [process.execPath, "yd.cjs"] } as const;

async function setUp() {
  const scene = new Scene();
  const file = storeFile(scene.memoryFolder);
  const memory = await scene.open({ agent: "agent-a" });
  return { scene, memory, file, shelf: new Shelf(file) };
}

async function exported(memory: Memory) {
  const pieces: string[] = [];
  await memory.export((piece) => void pieces.push(piece));
  return pieces.join("");
}

/** Overwrites the store in place, with all that it holds moved out of its write-ahead log. */
function damage(file: string, from = 0) {
  execIn(file, "pragma wal_checkpoint(truncate)");
  const opened = openSync(file, "r+");
  writeSync(opened, "x".repeat(statSync(file).size - from), from);
  closeSync(opened);
}

async function doctor(scene: Scene) {
  const memory = await scene.open({ agent: "agent-a" });
  const { items } = await memory.doctor(DOCTOR);
  return { memory, findings: items.filter(({ check }) => check === "store") };
}

const titles = async (memory: Memory) =>
  (await memory.tasks.list({ limit: 0 })).items.map(({ title }) => title);

const WRITES: ((memory: Memory, turn: number) => Promise<unknown>)[] = [
  (memory, turn) =>
    memory.tasks.add({ id: `t${turn}`, title: '缓存 "and" a\nline', dependsOn: [`t${turn - 2}`] }),
  (memory) => memory.tasks.add({ title: "Free" }),
  (memory) => memory.tasks.claim().then(({ id }) => memory.tasks.renew(id, { lease: "3h" })),
  (memory) => memory.tasks.claim().then(({ id }) => memory.tasks.done(id)),
  (memory, turn) => memory.tasks.remove(`t${turn - 1}`),
  (memory, turn) => memory.knowledge.set(`topic-${turn % 3}`, `Fact ${turn}`),
  (memory) => memory.share.send({ to: "all", text: "Hello" }),
  (memory) => memory.tasks.add({ title: "Too large to log", body: "word ".repeat(300_000) }),
];

it("brings back every acknowledged write, whatever they were", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...WRITES), { maxLength: 12 }), async (writes) => {
      const { scene, memory, file } = await setUp();
      await memory.tasks.add({ title: "First" });
      for (const [turn, write] of writes.entries())
        await write(memory, turn).catch(({ code }) => expect(code).toMatch(/^NOT/));
      const before = await exported(memory);
      await memory.close();
      damage(file);
      expect(await exported((await doctor(scene)).memory)).toBe(before);
      await scene.dispose();
    }),
    { numRuns: 6 },
  );
});

it.each([
  ["overwritten", (file: string) => damage(file)],
  ["overwritten behind its header", (file: string) => damage(file, 4096)],
  ["emptied", (file: string) => truncateSync(file)],
])("keeps a store that was %s, and says where", async (_, harm) => {
  const { scene, memory, file } = await setUp();
  for (const title of ["One", "Two"]) await memory.tasks.add({ title });
  await memory.close();
  harm(file);
  const damaged = readFileSync(file);

  const { memory: recovered, findings } = await doctor(scene);
  expect(findings.map(({ ok }) => ok)).toEqual([true, true]);
  const keptIn = /The damaged file is in (.*)$/.exec(findings[0]?.detail ?? "")?.[1] ?? "";
  expect(readFileSync(join(keptIn, "yardmaster.db")).equals(damaged)).toBe(true);
  expect(await titles(recovered)).toEqual(["One", "Two"]);
});

it("does not start afresh when only the store has gone, and a process that had it open moves to the new one", async () => {
  const { scene, memory, file } = await setUp();
  for (const title of ["One", "Two"]) await memory.tasks.add({ title });
  rmSync(file);
  await expect(memory.tasks.add({ title: "Refused" })).rejects.toMatchObject({ code: "STORE_DAMAGED" });

  const { memory: other } = await doctor(scene);
  await memory.tasks.add({ title: "Three" });
  expect(await titles(other)).toEqual(["One", "Two", "Three"]);
});

it("keeps two copies, and uses the older where the newer is damaged too", async () => {
  const { scene, memory, file, shelf } = await setUp();
  const body = "word ".repeat(60_000);
  let added = 0;
  for (; shelf.newestGeneration < 3 && added < 50; added++) await memory.tasks.add({ title: "Long", body });
  expect(readdirSync(shelf.folder).sort()).toEqual(["2.db", "3.db", "3.log", "latest.log", "lock"]);
  await memory.close();
  damage(file);
  truncateSync(shelf.copyOf(3), 5000);
  expect(await titles((await doctor(scene)).memory)).toHaveLength(added);
});

it("passes over a write that was logged and never committed, and one that was half logged", async () => {
  const { scene, memory, file, shelf } = await setUp();
  await memory.tasks.add({ title: "One" });
  const ghost = { statements: [["delete from tasks", []]], from: 1, format: 1, to: 2 };
  appendFileSync(shelf.latestLog, `${JSON.stringify(ghost)}\n`);
  await memory.tasks.add({ title: "Two" });
  appendFileSync(shelf.latestLog, '{"statements":[["delete');
  await memory.close();
  damage(file);
  rmSync(shelf.copyOf(2));
  expect(await titles((await doctor(scene)).memory)).toEqual(["One", "Two"]);
});

it.each([
  ["a line is unreadable", (line: string) => line.slice(9)],
  ["a line would reach another file", (line: string) => line.replace(/"insert into/, "\"vacuum into 'x' --")],
])("says that writes are missing where %s", async (_, spoil) => {
  const { scene, memory, file, shelf } = await setUp();
  for (const title of ["One", "Two", "Three", "Four"]) await memory.tasks.add({ title });
  await memory.close();
  damage(file);
  const lines = readFileSync(shelf.latestLog, "utf8").split("\n");
  writeFileSync(
    shelf.latestLog,
    lines.map((line) => (line.includes("Three") ? spoil(line) : line)).join("\n"),
  );

  const { memory: recovered, findings } = await doctor(scene);
  expect(findings[0]).toMatchObject({ ok: false, detail: expect.stringContaining("has a gap") });
  expect(await titles(recovered)).toEqual(["One", "Two"]);
});

it.each([
  ["emptied", () => ""],
  ["cut short", (text: string) => text.slice(0, -20)],
  ["unreadable in its last line", (text: string) => text.replace("Two", '"')],
])("says that writes may be missing where the log is %s", async (_, spoil) => {
  const { scene, memory, file, shelf } = await setUp();
  for (const title of ["One", "Two"]) await memory.tasks.add({ title });
  await memory.close();
  damage(file);
  writeFileSync(shelf.latestLog, spoil(readFileSync(shelf.latestLog, "utf8")));

  const { memory: recovered, findings } = await doctor(scene);
  expect(findings[0]).toMatchObject({ ok: false, detail: expect.stringContaining("has a gap") });
  expect(await titles(recovered)).toEqual(["One"]);
});

it.each([
  ["is cut short", 0, 5],
  ["is cut short, and work goes on", 4, 5],
  ["lacks its last entries", 0, 0],
])("takes from the Markdown files what is lost where the log %s", async (_, laterWrites, cut) => {
  const { scene, memory, file, shelf } = await setUp();
  await memory.knowledge.set("build", "Use make.");
  await memory.tasks.add({ title: "One" });
  const log = readFileSync(shelf.latestLog);
  await memory.knowledge.set("build", "Run it twice.");
  await memory.knowledge.set("deploy", "On Mondays.");
  await memory.close();
  damage(file);
  writeFileSync(shelf.latestLog, log.subarray(0, log.length - cut));

  const { memory: recovered, findings } = await doctor(scene);
  expect(findings[0]).toMatchObject({ ok: false, detail: expect.stringContaining("has a gap") });
  for (let count = 0; count < laterWrites; count++) await recovered.tasks.add({ title: "Later" });
  const { items } = await recovered.knowledge.list();
  expect(Object.fromEntries(items.map(({ id, body }) => [id, body]))).toEqual({
    build: expect.stringMatching(/^Use make\.\s+Run it twice\.$/),
    deploy: "On Mondays.",
  });
});

it("logs a large write to a much larger store, rather than copy the store for it", async () => {
  const { memory, shelf } = await setUp();
  await memory.tasks.add({ title: "Bulk", body: "word ".repeat(800_000) });
  const generation = shelf.newestGeneration;
  await memory.tasks.add({ title: "Large", body: "word ".repeat(120_000) });
  expect(shelf.newestGeneration).toBe(generation);
});

it("leaves the user's own files among the backups alone", async () => {
  const { memory, shelf } = await setUp();
  await memory.knowledge.set("door", "The word");
  const own = join(shelf.folder, "1-before-the-upgrade.db");
  copyFileSync(shelf.copyOf(1), own);
  await memory.knowledge.forget("door", { purge: true });
  expect([existsSync(shelf.copyOf(1)), existsSync(own)]).toEqual([false, true]);
});

it("follows the store when a user puts an older copy back", async () => {
  const { scene, memory, file } = await setUp();
  await memory.tasks.add({ title: "One" });
  const own = join(scene.root, "own.db");
  backUp(file, own);
  await memory.tasks.add({ title: "Given up" });
  await memory.close();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix, { force: true });
  copyFileSync(own, file);
  const again = await scene.open();
  await again.tasks.add({ title: "Two" });
  await again.close();
  damage(file);
  expect(await titles((await doctor(scene)).memory)).toEqual(["One", "Two"]);
});

it("makes the copy that a killed process left unmade", async () => {
  const { scene, memory, shelf } = await setUp();
  await memory.tasks.add({ title: "One" });
  rmSync(shelf.copyOf(1));
  await (await scene.open()).tasks.add({ title: "Two" });
  expect(existsSync(shelf.copyOf(1))).toBe(true);
});

it("reports a copy that cannot be made, which writes pass over, and makes it once it can", async () => {
  const { scene, memory, shelf } = await setUp();
  const obstacle = scene.folder("memory/yardmaster.db.backups/1.db.partial");
  await memory.tasks.add({ title: "One" });
  expect((await doctor(scene)).findings).toMatchObject([{ ok: false }]);
  rmSync(obstacle, { recursive: true });
  expect((await doctor(scene)).findings).toMatchObject([{ ok: true }]);
  expect(existsSync(shelf.copyOf(1))).toBe(true);
});

it("tells of a recovery and its gap even if no new copy can then be made", async () => {
  const { scene, memory, file } = await setUp();
  await memory.tasks.add({ title: "One" });
  scene.folder("memory/yardmaster.db.backups/2.db.partial");
  await memory.tasks.add({ title: "Too large to log", body: "word ".repeat(300_000) });
  await memory.close();
  damage(file);
  expect((await doctor(scene)).findings).toMatchObject([
    { ok: false, detail: expect.stringContaining("has a gap") },
    { ok: false, detail: expect.stringContaining("2.db.partial") },
  ]);
});

it("leaves a damaged store in place when it has no backup", async () => {
  const { scene, memory, file, shelf } = await setUp();
  await memory.tasks.add({ title: "One" });
  await memory.close();
  damage(file);
  rmSync(shelf.folder, { recursive: true });
  expect((await doctor(scene)).findings).toMatchObject([
    { ok: false, detail: expect.stringContaining("no sound backup") },
  ]);
  expect(readFileSync(file, "latin1")).toMatch(/^x+$/);
});

it("keeps no purged text in a backup, and can still recover", async () => {
  const { scene, memory, file, shelf } = await setUp();
  await memory.knowledge.set("door", "The word is xylophone");
  await memory.knowledge.set("door", "It is still xylophone");
  await memory.tasks.add({ title: "One" });
  await memory.knowledge.forget("door", { purge: true });
  for (const name of readdirSync(shelf.folder))
    expect(readFileSync(join(shelf.folder, name), "latin1")).not.toContain("xylophone");
  await memory.tasks.add({ title: "Two" });
  await memory.close();
  damage(file);
  expect(await titles((await doctor(scene)).memory)).toEqual(["One", "Two"]);
});
