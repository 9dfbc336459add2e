import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { saveDocument } from "../documents/rows.js";
import { DAY } from "../input/time.js";
import { joinBody } from "../knowledge/body.js";
import { Memory } from "../memory.js";
import { logFile } from "../runner/attempts.js";
import { Scene } from "../scene.test-support.js";
import { shortened } from "./summarize.js";

const RULE = "Run the migrations before every deploy.";
const history = (count) => Array.from({ length: count }, (_, n) => `> Updated 2030-01-01: change ${n}`);
const LONG = joinBody({ facts: "The one fact.", history: history(60) });
const ids = ({ items }) => items.map(({ id }) => id);

async function start(env = {}) {
  const scene = new Scene();
  const session = await scene.session({ env });
  await session.open({ toWrite: true });
  const memory = new Memory(session);
  const { folder } = memory.location;
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const files = () =>
    Object.fromEntries(
      readdirSync(folder)
        .filter((name) => name.endsWith(".md"))
        .map((name) => [name, readFileSync(join(folder, name), "latin1")]),
    );
  return { scene, session, memory, write, files, ...memory };
}

it("previews without a change, and undo returns every entry, task and file", async () => {
  const { scene, knowledge, tasks, upkeep, write, files } = await start();
  await knowledge.set("first", RULE);
  scene.now += 1;
  await knowledge.set("second", RULE, { type: "feedback", tags: ["db"] });
  await knowledge.set("second", undefined, { type: "project" });
  await knowledge.set("negated", "Never run the migrations before every deploy.");
  await knowledge.set("staging-port", "8080");
  await knowledge.set("live-port", "8080");
  write(
    "Long notes.md",
    `\ufeff---\n# mine\nname:   long\nowner: me\n---\n\n\n${LONG}\n\n`.replaceAll("\n", "\r\n"),
  );
  write("stub.md", "# stub\n\n## Overview\nAdd content here...");
  write("secret.md", `ghp_${"a1B2c3".repeat(6)}\n${LONG}`);
  await tasks.add({ id: "t", title: "t" });
  await tasks.done("t");
  await knowledge.list();
  const state = async () => ({ files: files(), task: await tasks.show("t") });
  const entries = async () => (await knowledge.list()).items.map(({ version, updatedBy, ...entry }) => entry);
  scene.now += 40 * DAY;
  const before = await state();

  const plan = await upkeep.maintain({ dryRun: true });
  expect(await state()).toEqual(before);
  expect(await upkeep.maintain()).toEqual({ ...plan, dryRun: false });
  expect(ids(plan)).toEqual(["stub", "second", "first", "long", "t"]);
  expect(plan.suggestions).toContainEqual(expect.objectContaining({ id: "negated", issue: "similar" }));
  expect(plan.suggestions).toContainEqual(expect.objectContaining({ id: "secret", issue: "left-alone" }));
  expect(files()["MEMORY.md"]).toContain("[STALE]");
  await upkeep.undo();
  expect(await state()).toEqual(before);

  const listed = await entries();
  await upkeep.maintain();
  await upkeep.undo();
  expect(await entries()).toEqual(listed);
});

it("undoes step by step, and keeps what was changed since", async () => {
  const { knowledge, upkeep } = await start();
  for (const topic of ["a", "b"]) await knowledge.set(topic, `It holds for all of us. ${LONG}`);
  await knowledge.set("edited", LONG);
  await upkeep.summarize();
  await upkeep.dedupe();
  await knowledge.set("edited", "A later fact.");
  expect(await upkeep.undo()).toMatchObject({ verb: "dedupe", kept: [] });
  expect(await upkeep.undo()).toMatchObject({ verb: "summarize", kept: [{ id: "edited" }] });
  expect(await knowledge.get("b")).toMatchObject({ body: `It holds for all of us. ${LONG}`, archive: "" });
  expect((await knowledge.get("edited")).body).toContain("A later fact.");
  await expect(upkeep.undo()).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it("covers the user's own store in the same step", async () => {
  const { knowledge, upkeep } = await start({ YD_MEMORY: undefined });
  await knowledge.set("me", LONG, { type: "user" });
  expect(ids(await upkeep.maintain())).toEqual(["me"]);
  await upkeep.undo();
  expect((await knowledge.get("me")).body).toBe(LONG);
});

it("hides archived tasks without changing what waits for them", async () => {
  const { scene, tasks, upkeep } = await start();
  for (const id of ["done", "dropped"]) {
    await tasks.add({ id, title: id });
    await tasks.add({ id: `after-${id}`, title: id, dependsOn: [id] });
  }
  await tasks.done("done");
  await tasks.cancel("dropped");
  scene.now += 15 * DAY;
  await upkeep.archive();
  expect(ids(await tasks.list({ all: true }))).toEqual(["after-done", "after-dropped"]);
  expect((await tasks.list({ archived: true })).total).toBe(4);
  expect(ids(await tasks.next())).toEqual(["after-done"]);
  expect((await upkeep.review()).items).toMatchObject([{ id: "after-dropped", issue: "stuck" }]);
  expect(await tasks.reopen("dropped")).toMatchObject({ archived: false });
});

it("archives old notes, conversations and messages to all, but no message to one agent", async () => {
  const { scene, session, memory, share, upkeep } = await start({ KEEP_DAYS: "20" });
  const save = (kind, name) => session.write((tx) => saveDocument(tx, "set", { kind, name }, { body: name }));
  const broadcast = await share.send({ to: "all", text: "old news" });
  const personal = await share.send({ to: "agent-b", text: "for you" });
  await save("daily", "old");
  for (let n = 0; n < 21; n++, scene.now += DAY) await save("conversation", `c${n}`);
  await save("daily", "new");
  expect(ids(await upkeep.archive())).toEqual(["c0", "old", broadcast.id]);
  expect(ids(await memory.as("agent-b").share.inbox())).toEqual([personal.id]);
  expect((await upkeep.undo()).reversed).toHaveLength(3);
});

it("prunes dead reservations and orphaned logs, and keeps every checkpoint", async () => {
  const { scene, tasks, checkpoints, upkeep } = await start();
  await checkpoints.save();
  await tasks.reserve(["old/**"]);
  scene.now += 400 * DAY;
  const log = logFile(scene.memoryFolder, "gone");
  mkdirSync(dirname(log), { recursive: true });
  writeFileSync(log, "output");
  expect(await upkeep.prune({ dryRun: true })).toMatchObject({
    logs: [log],
    items: [{ kind: "reservation" }],
  });
  expect(existsSync(log)).toBe(true);
  await upkeep.prune();
  expect(existsSync(log)).toBe(false);
  expect((await checkpoints.list()).total).toBe(1);
});

it("reviews stale entries and files that are gone", async () => {
  const { scene, knowledge, upkeep } = await start();
  writeFileSync(join(scene.folder("project/src"), "here.ts"), "");
  await knowledge.set("map", "See `src/here.ts`, src/gone.ts:12 and https://example.com/a/b.html.");
  scene.now += 31 * DAY;
  expect((await upkeep.review()).items).toMatchObject([
    { issue: "stale" },
    { detail: expect.stringMatching(/: src\/gone.ts$/) },
  ]);
  expect((await upkeep.stats()).stale).toEqual(["map"]);
});

it("loses no line in shortening a body", () => {
  const lines = (text) => text.split("\n").filter(Boolean).sort();
  fc.assert(
    fc.property(fc.array(fc.string(), { maxLength: 70, size: "max" }), fc.nat(70), (facts, count) => {
      const whole = joinBody({ facts: `${facts.join("\n")}.`, history: history(count) });
      const { body, moved } = shortened(whole);
      expect(lines([body, ...moved].join("\n"))).toEqual(lines(whole));
    }),
  );
});

it("keeps an old pinned rule, and an entry whose duplicate was forgotten", async () => {
  const { scene, knowledge, upkeep } = await start();
  await knowledge.set("rule", "Never push to the main branch.", { pinned: true });
  for (const topic of ["original", "replacement"]) await knowledge.set(topic, RULE);
  await knowledge.forget("replacement");
  scene.now += 400 * DAY;
  await upkeep.maintain();
  expect((await knowledge.get("rule")).body).toBe("Never push to the main branch.");
  expect((await knowledge.get("original")).body).toBe(RULE);
});

it("keeps an archived task's id for it, and for what cites it", async () => {
  const { scene, tasks, decisions, upkeep } = await start();
  const { id } = await tasks.add({ title: "Newest" });
  await decisions.log({ topic: "scope", decision: "Drop it", reasoning: "Not needed", task: id });
  await tasks.done(id);
  scene.now += 15 * DAY;
  await upkeep.archive();
  expect((await tasks.add({ title: "Next" })).id).not.toBe(id);
  await expect(tasks.add({ id, title: "Namesake" })).rejects.toMatchObject({ code: "ALREADY_EXISTS" });
  const [{ task }] = (await decisions.list()).items;
  expect(await tasks.show(task)).toMatchObject({ title: "Newest", archived: true });
});
