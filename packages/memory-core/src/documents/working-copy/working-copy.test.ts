import { closeSync, openSync, renameSync, rmSync, writeSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { knowledgeScene, SECRET } from "../../knowledge/knowledge.test-support.js";
import { localFolder } from "../../project/memory-folder.js";
import { CLASH_NOTE } from "../clash.js";

const FILE = "project_db.md";

async function withEntry(text = "one\n\ntwo\n\nthree") {
  const scene = await knowledgeScene();
  await scene.knowledge.set("db", text);
  return scene;
}

describe("a file", () => {
  it("that is added keeps its name, unknown keys, comments and line endings", async () => {
    const { knowledge, write, read } = await knowledgeScene();
    const text =
      "---\r\n# mine\r\nname: Deploys\r\nowner: ops # ask first\r\nmetadata:\r\n  type: feedback\r\n---\r\nText\r\n";
    write("My Notes.md", text);
    expect(await knowledge.get("Deploys")).toMatchObject({ type: "feedback", body: "Text" });
    expect(read("My Notes.md")).toBe(text);
    await knowledge.set("Deploys", "More", { tags: ["ci"] });
    expect(read("My Notes.md")).toContain(text.slice(0, text.lastIndexOf("---")));
    expect(read("My Notes.md")).toMatch(/Text\r\n\r\nMore\r\n$/);
  });

  it("whose front matter has a value that starts with a star is read, and keeps it", async () => {
    const { knowledge, write, read } = await knowledgeScene();
    write(FILE, "---\ndescription: *Important*\nglobs: *.ts # mine\n---\nText\n");
    expect(await knowledge.get("db")).toMatchObject({ description: "*Important*", body: "Text" });
    await knowledge.set("db", "More");
    expect(read(FILE)).toMatch(/globs: "\*\.ts" # mine\n.*Text\n\nMore\n$/s);
  });

  it("that is added is found even if another went at the same time", async () => {
    const { scene, write, path } = await withEntry();
    rmSync(path(FILE));
    write("new.md", "text\n");
    expect((await (await scene.open()).knowledge.get("new")).body).toBe("text");
  });

  it("that is renamed stays the same entry, under its new file name", async () => {
    const { knowledge, write, path, topics } = await withEntry();
    write("plain.md", "No front matter\n");
    await topics();
    renameSync(path(FILE), path("storage.md"));
    renameSync(path("plain.md"), path("other.md"));
    expect(await topics()).toEqual(["db", "plain"]);
    await knowledge.forget("db");
    await knowledge.remember("db");
    expect((await knowledge.get("db")).file).toBe(path("storage.md"));
  });

  it("that is an earlier one of ours, as a killed command leaves it, counts as no edit", async () => {
    const { knowledge, read, write } = await withEntry("one");
    const earlier = read(FILE);
    await knowledge.set("db", "two");
    const latest = read(FILE);
    write(FILE, earlier);
    expect(await knowledge.get("db")).toMatchObject({ body: "one\n\ntwo", version: 2 });
    expect(read(FILE)).toBe(latest);
  });

  it("that is deleted is written again", async () => {
    const { read, path, body } = await withEntry("one");
    const text = read(FILE);
    rmSync(path(FILE));
    expect(await body("db")).toBe("one");
    expect(read(FILE)).toBe(text);
  });

  it.each([
    ["empty", "", 1],
    ["not YAML", "---\nname: db\ndescription: a: b\n---\ntext", 3],
    ["half merged", "text\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n", 2],
    ["vaguely dated", "---\nupdated: 01/02/2031\n---\ntext", 2],
    ["in classic Mac line endings", "---\rname: db\r---\rtext", 1],
    ["not UTF-8", Buffer.from([0xff, 0xfe, 0x41]), 1],
  ])("that is %s is named with its line, and hides and loses nothing", async (_, text, line) => {
    const { knowledge, write, read, path, body } = await withEntry("one");
    const good = read(FILE);
    write(FILE, text);
    await knowledge.set("other", "text");
    await knowledge.set("db", "two");
    expect(await knowledge.list()).toMatchObject({
      total: 2,
      problems: [{ file: path(FILE), line, id: "db" }],
    });
    expect(read(FILE)).toBe(text.toString());
    write(FILE, good.replace("one", "zero\none"));
    expect(await body("db")).toBe("zero\none\n\ntwo");
    expect((await knowledge.list()).problems).toBeUndefined();
  });

  it("can be mended when the stored text itself has conflict markers", async () => {
    const conflict = "<<<<<<< a\nx\n=======\ny\n>>>>>>> b";
    const { edit, body } = await withEntry(conflict);
    edit(FILE, conflict, "x");
    expect(await body("db")).toBe("x");
  });

  it("that fills a disk block exactly is read once it has settled", async () => {
    const { scene, write, body } = await knowledgeScene();
    write("full.md", "x".repeat(4096));
    scene.now = Date.now();
    expect(await body("full")).toHaveLength(4096);
  });

  it("keeps its secrets on disk, and nowhere else", async () => {
    const { knowledge, write, read, filesHolding, body } = await knowledgeScene();
    const text = `---\nowner: ops\ndescription: ${SECRET} is for CI\n---\nUse ${SECRET}\n`;
    write("ci.md", text);
    expect(await body("ci")).toMatch(/^Use /);
    expect(read("ci.md")).toBe(text);
    expect(filesHolding(SECRET)).toEqual(["ci.md"]);
    await knowledge.set("ci", "More");
    expect(read("ci.md")).toMatch(/owner: ops.*More/s);
  });
});

describe("a stale editor", () => {
  it("erases nothing that was added since, and its own removals count", async () => {
    const { knowledge, read, write, body } = await withEntry();
    const opened = read(FILE);
    await knowledge.set("db", "four");
    write(FILE, opened.replace("one\n\n", ""));
    expect(await body("db")).toBe("two\n\nthree\n\nfour");
    expect(read(FILE)).toContain("two\n\nthree\n\nfour");
  });

  it("keeps the text and keys that another editor saved", async () => {
    const { read, write, body } = await withEntry();
    const opened = read(FILE);
    write(FILE, opened.replace("one", "ONE").replace("type:", "owner: ops\ntype:"));
    await body("db");
    write(FILE, opened.replace("three", "THREE"));
    expect(await body("db")).toBe("ONE\n\ntwo\n\nTHREE");
    expect(read(FILE)).toContain("owner: ops");
  });

  it("leaves both texts where two changed the same line", async () => {
    const { read, write, body } = await withEntry("one");
    const opened = read(FILE);
    write(FILE, opened.replace("one", "first"));
    await body("db");
    write(FILE, opened.replace("one", "second"));
    expect(await body("db")).toBe(`first\n${CLASH_NOTE}\nsecond`);
  });

  it("that holds the file open is heard each time it writes", async () => {
    const { knowledge, path, body } = await withEntry("- one");
    const descriptor = openSync(path(FILE), "a");
    await knowledge.set("db", "- two");
    writeSync(descriptor, "- three\n");
    await body("db");
    writeSync(descriptor, "- four\n");
    closeSync(descriptor);
    expect(await body("db")).toBe("- one\n- two\n- three\n- four");
  });
});

it.each(["deleted", "damaged"])("with the ledger %s, every file is still the same entry", async (fate) => {
  const { scene, memory, knowledge, read, write, edit, path } = await withEntry("one");
  write("copy.md", read(FILE).replace("one", "copied"));
  await knowledge.list();
  await memory.close();
  const ledger = `${localFolder(scene.memoryFolder).slice(scene.memoryFolder.length)}/files.db`;
  if (fate === "deleted") rmSync(path(ledger));
  else write(ledger, "rubbish".repeat(1000));
  edit(FILE, "one", "two");
  const { items } = await (await scene.open()).knowledge.list();
  expect(Object.fromEntries(items.map(({ id, body }) => [id, body]))).toEqual({ db: "two", copy: "copied" });
});

it("MEMORY.md stays under 200 lines, pinned entries first, and the text around it is untouched", async () => {
  const { knowledge, write, read } = await knowledgeScene();
  write("MEMORY.md", "# Mine\n\nabove\n");
  await knowledge.set("key", "text", { pinned: true });
  const below = "below\nThe list ends at <!-- yardmaster:index:end --> above.\n";
  write("MEMORY.md", read("MEMORY.md") + below);
  for (let n = 0; n < 220; n++) write(`note-${n}.md`, "text\n");
  await knowledge.list();
  const index = read("MEMORY.md");
  expect(index.split("\n").length).toBeLessThan(200);
  expect(index).toMatch(/^# Mine\n\nabove\n.*\[key\]\(project_key.md\).*And \d+ more/s);
  expect(index.slice(-below.length)).toBe(below);
});
