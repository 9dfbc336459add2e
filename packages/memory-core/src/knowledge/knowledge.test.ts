import { existsSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { onPostgres } from "../engine.test-support.js";
import { DAY } from "../input/time.js";
import { knowledgeScene, SECRET } from "./knowledge.test-support.js";

const NOT_FOUND = { code: "NOT_FOUND" };

describe("entries", () => {
  it("accumulate, and a replaced text stays in the history with its writer", async () => {
    const { memory, knowledge, body } = await knowledgeScene();
    await memory.as("agent-a").knowledge.set("db", "- one");
    await memory.as("agent-b").knowledge.set("db", "- two");
    await memory.as("agent-c").knowledge.set("db", "New", { replace: true, reason: "moved" });
    expect(await body("db")).toMatch(/^New\n\n## History\n> Updated \d{4}-\d\d-\d\d: moved$/);
    expect((await knowledge.history("db")).items.map(({ agent }) => agent)).toEqual([
      "agent-c",
      "agent-b",
      "agent-a",
    ]);
    expect((await knowledge.get("db", { version: 2 })).body).toBe("- one\n- two");
    expect((await knowledge.set("db", "More")).body).toMatch(/^New\n\nMore\n\n## History/);
  });

  it("refuse a conditional replace after any change, an edit by hand included", async () => {
    const { knowledge, edit, body } = await knowledgeScene();
    await knowledge.set("db", "one", { ifVersion: 0 });
    edit("project_db.md", "one", "two");
    await expect(knowledge.set("db", "x", { replace: true, ifVersion: 1 })).rejects.toMatchObject({
      code: "VERSION_CHANGED",
    });
    expect(await body("db")).toBe("two");
    expect((await knowledge.set("db", "x", { replace: true, ifVersion: 2 })).version).toBe(3);
  });

  it("point out a similar topic and keep the two apart", async () => {
    const { knowledge, body } = await knowledgeScene();
    await knowledge.set("conventions", "one");
    expect((await knowledge.set("Convention", "two")).similarTopics).toEqual(["conventions"]);
    expect(await body("conventions")).toBe("one");
  });

  it("go stale by type, unless pinned or given a later date", async () => {
    const { scene, knowledge, write, read } = await knowledgeScene();
    for (const type of ["project", "reference", "feedback"] as const)
      await knowledge.set(type, "text", { type });
    await knowledge.set("pinned", "text", { pinned: true });
    write("dated.md", "---\nexpires: 2999-01-01\n---\ntext\n");
    await knowledge.set("dated", "more");
    const stale = async () => (await knowledge.list({ stale: true })).items.map(({ id }) => id).sort();
    scene.now += 31 * DAY;
    expect(await stale()).toEqual(["project"]);
    expect(read("MEMORY.md").match(/.*\[STALE\]/g)).toEqual([
      "- [project](project_project.md) — text [STALE]",
    ]);
    scene.now += 60 * DAY;
    expect(await stale()).toEqual(["project", "reference"]);
  });

  it("get a safe file each, whatever the topic", async () => {
    const { scene, knowledge, body } = await knowledgeScene();
    const odd = [
      "api",
      "API",
      "../../up",
      "a/b",
      "a\\b",
      "..",
      "数据库",
      "🙂",
      "CON",
      "MEMORY",
      "a: #b",
      "語".repeat(200),
    ];
    const files: string[] = [];
    for (const topic of odd) files.push((await knowledge.set(topic, `About ${topic}`)).file as string);
    expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(odd.length);
    expect(new Set(files.map(dirname))).toEqual(new Set([scene.memoryFolder]));
    for (const topic of odd) expect(await body(topic)).toBe(`About ${topic}`);
  });

  it("have secrets replaced in the text and refused in the topic", async () => {
    const { knowledge, filesHolding } = await knowledgeScene();
    expect((await knowledge.set("ci", `Use ${SECRET}`)).redacted).toBe(1);
    await expect(knowledge.set(SECRET, "text")).rejects.toMatchObject({ exitStatus: 2 });
    expect(filesHolding(SECRET)).toEqual([]);
  });

  it.skipIf(onPostgres)(
    "of the user are seen from other projects, and come back as last written",
    async () => {
      const { scene } = await knowledgeScene();
      const open = async (name: string) =>
        (await scene.open({ cwd: scene.folder(name), env: { YD_MEMORY: undefined } })).knowledge;
      const [one, two] = [await open("one"), await open("two")];
      await one.set("style", "- tabs");
      await expect(two.get("style")).rejects.toMatchObject(NOT_FOUND);
      scene.now++;
      await one.set("style", undefined, { type: "user" });
      expect((await two.set("style", "- short lines")).body).toBe("- tabs\n- short lines");
      await one.forget("style");
      await one.remember("style");
      expect(await one.get("style")).toMatchObject({ type: "user", body: "- tabs\n- short lines" });
    },
  );
});

describe("forgetting", () => {
  it("removes the file, and can be undone", async () => {
    const { knowledge, read, path } = await knowledgeScene();
    await knowledge.set("db", "text", { tags: ["a"] });
    const file = read("project_db.md");
    await knowledge.forget("db");
    expect(existsSync(path("project_db.md"))).toBe(false);
    await expect(knowledge.get("db")).rejects.toMatchObject(NOT_FOUND);
    await knowledge.remember("db");
    expect(read("project_db.md")).toBe(file);
  });

  it("with purge leaves no trace, and neither rollback nor a stale file brings it back", async () => {
    const { memory, knowledge, read, write, edit, filesHolding, topics } = await knowledgeScene();
    await knowledge.set("list", "zanzibar one", { description: "zanzibar", tags: ["zanzibar"] });
    await memory.checkpoints.save("before");
    edit("project_list.md", "one", "two");
    await knowledge.set("list", "zanzibar three");
    const stale = read("project_list.md");
    await knowledge.forget("list", { purge: true });
    expect(filesHolding("zanzibar")).toEqual([]);
    await memory.checkpoints.restore("before");
    await expect(knowledge.remember("list")).rejects.toMatchObject(NOT_FOUND);
    write("project_list.md", `${stale}edited\n`);
    expect(await topics()).toEqual([]);
    expect(filesHolding("zanzibar")).toEqual(["project_list.md"]);
  });

  it("with purge also refuses an old copy of a hand-written file", async () => {
    const { knowledge, write, path, topics } = await knowledgeScene();
    write("list.md", "zanzibar\n");
    await knowledge.forget("list", { purge: true });
    write("list.md", "zanzibar\n");
    utimesSync(path("list.md"), 1, 1);
    expect(await topics()).toEqual([]);
  });
});

describe("a checkpoint", () => {
  it("restores entries with their files, and undo takes that back", async () => {
    const { memory, knowledge, read, topics } = await knowledgeScene();
    await knowledge.set("changed", "one");
    await knowledge.set("gone", "one");
    const files = async () => [
      read("MEMORY.md"),
      ...(await topics()).map((topic) => read(`project_${topic}.md`)),
    ];
    const before = await files();
    await memory.checkpoints.save("start");
    await knowledge.set("changed", "two");
    await knowledge.set("added", "two");
    await knowledge.forget("gone");
    const after = await files();
    await memory.checkpoints.restore("start");
    expect(await files()).toEqual(before);
    await memory.checkpoints.undo();
    expect(await files()).toEqual(after);
  });

  it("leaves edits by hand and pitfalls", async () => {
    const { memory, knowledge, edit, body } = await knowledgeScene();
    await memory.checkpoints.save("start");
    await knowledge.set("db", "one");
    await knowledge.addPitfall({ problem: "Hangs", solution: "Close it" });
    edit("project_db.md", "one", "mine");
    await memory.checkpoints.restore("start");
    expect(await body("db")).toBe("mine");
    expect((await knowledge.pitfalls()).total).toBe(1);
  });
});
