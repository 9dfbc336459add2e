import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { Scene } from "../../scene.test-support.js";
import { exported } from "../export/clone.test-support.js";

async function withFiles() {
  const scene = new Scene();
  const memory = await scene.open();
  /** Writes a file, and imports the folder that its path starts with. */
  const bring = (path: string, text: string, source = path.split("/")[0] as string) => {
    mkdirSync(dirname(join(scene.workspace, path)), { recursive: true });
    writeFileSync(join(scene.workspace, path), text);
    return memory.import(source);
  };
  const stored = async (kind: string) =>
    (await exported(memory))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((line) => line.is === "document" && line.kind === kind);
  const bodies = async (kind: string) =>
    Object.fromEntries((await stored(kind)).map(({ name, body }) => [name, body]));
  return { scene, memory, bring, stored, bodies };
}

const entry = (day: number, body: string) => `---\ntype: project\nupdated: 2020-01-0${day}\n---\n${body}\n`;

describe("entries of one name", () => {
  it.each([1, 3])("from two folders stay apart, and each follows its own (day %i)", async (day) => {
    const { bring, bodies } = await withFiles();
    await bring("one/goal.md", entry(2, "Ship"));
    expect(await bring("two/goal.md", entry(day, "Rest"))).toMatchObject({
      renamed: [{ from: "goal", to: "goal-2" }],
      leftOut: [],
    });
    await bring("two/goal.md", entry(4, "Rest well"));
    await bring("one/goal.md", entry(4, "Ship soon"));
    expect(await bodies("knowledge")).toEqual({ goal: "Ship soon", "goal-2": "Rest well" });
  });

  it("are one entry when the folder is reached another way", async () => {
    const { scene, bring, bodies } = await withFiles();
    await bring("one/goal.md", entry(1, "Ship"));
    symlinkSync(join(scene.workspace, "one"), join(scene.workspace, "link"), "junction");
    await bring("one/goal.md", entry(2, "Ship soon"), "link");
    await bring("one/goal.md", entry(3, "Ship now"), "one/goal.md");
    expect(await bodies("knowledge")).toEqual({ goal: "Ship now" });
  });
});

it("leaves session-wrap's placeholder out of a topic that was added to", async () => {
  const { bring, bodies } = await withFiles();
  const stub = "---\ntopic: conventions\n---\n\n# conventions\n\n## Overview\nAdd content here...\n";
  expect((await bring("old/knowledge/conventions.md", stub)).leftOut).toMatchObject([{ id: "conventions" }]);
  await bring("old/knowledge/conventions.md", `${stub}\n## Update\n- tabs\n`);
  expect(await bodies("knowledge")).toEqual({ conventions: "## Update\n- tabs" });
});

describe("a daily note", () => {
  it("follows its source as the day goes on", async () => {
    const { bring, bodies } = await withFiles();
    expect((await bring("one/memory/2020-03-09.md", "Morning")).added.dailyNotes).toBe(1);
    expect((await bring("one/memory/2020-03-09.md", "Morning\nNoon")).changed).toEqual({ dailyNotes: 1 });
    expect(await bodies("daily")).toEqual({ "2020-03-09": "Morning\nNoon" });
  });

  it("holds each source's text for its day once", async () => {
    const { bring, bodies } = await withFiles();
    for (const _ of [1, 2]) {
      await bring("one/memory/2020-03-09.md", "Boiler");
      await bring("two/memory/2020-03-09.md", "Garden");
    }
    expect(await bodies("daily")).toEqual({ "2020-03-09": "Boiler\n\nGarden" });
  });
});

it("keeps two conversations that share a name, and adds neither again", async () => {
  const { memory, bring } = await withFiles();
  for (const added of [1, undefined]) {
    for (const folder of ["one", "two"]) {
      const report = await bring(`${folder}/session_20200309_wrap.md`, `# Wrap\n\nWork in ${folder}.\n`);
      expect(report.added.conversations).toBe(added);
    }
  }
  const { items } = await memory.conversations.list();
  expect(items.map(({ id }) => id).sort()).toEqual(["wrap-2020-03-09", "wrap-2020-03-09-2"]);
});

describe("Session Weaver's modules and pitfalls", () => {
  const project = (name: string, text: string) =>
    JSON.stringify({
      project: name,
      modules: { billing: { summary: text } },
      pitfalls: [{ id: "p1", problem: "Webhooks repeat", solution: text }],
    });

  it("follow their project from one handoff to the next", async () => {
    const { bring, stored } = await withFiles();
    for (const text of ["First", "Second"])
      await bring(`${text}.md`, `# AI 会话交接文档\n\n${project("shop", text)}\n`);
    expect(await stored("module")).toMatchObject([{ name: "billing", body: "Second\n\nStatus: active" }]);
    expect(await stored("pitfall")).toMatchObject([{ description: "Webhooks repeat", body: "Second" }]);
  });

  it("do not replace another project's", async () => {
    const { bring, bodies } = await withFiles();
    for (const name of ["shop", "blog"]) await bring(`${name}.json`, project(name, name));
    expect(Object.keys(await bodies("module"))).toEqual(["billing", "billing-2"]);
    expect(await bodies("pitfall")).toEqual({ "weaver-p1": "shop", "weaver-p1-2": "blog" });
  });
});
