import { readdirSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { pretendFileSystem } from "../../file-system.test-support.js";
import { knowledgeScene } from "../../knowledge/knowledge.test-support.js";
import type { DocumentRecord } from "../records.js";
import { pathsFor } from "./layout.js";

// Each name is found whatever its letter case, and keeps the spelling that it was made with.
pretendFileSystem((fs) => {
  const found = (path: unknown) => {
    if (typeof path !== "string" || !/\.(md|yardmaster)$/i.test(path) || !fs.existsSync(dirname(path)))
      return path;
    const name = fs
      .readdirSync(dirname(path))
      .find((each) => each.toLowerCase() === basename(path).toLowerCase());
    return name === undefined ? path : join(dirname(path), name);
  };
  const blind =
    (call: CallableFunction) =>
    (...words: unknown[]) =>
      call(...words.map(found));
  return {
    existsSync: blind(fs.existsSync),
    lstatSync: blind(fs.lstatSync),
    readFileSync: blind(fs.readFileSync),
    linkSync: blind(fs.linkSync),
    renameSync: (from: string, to: string) => fs.renameSync(found(from) as string, to),
    realpathSync: Object.assign(blind(fs.realpathSync), { native: blind(fs.realpathSync.native) }),
  };
});

describe("on a disk that ignores letter case", () => {
  it("a new entry does not take over a file whose name differs only in case", async () => {
    const { knowledge, write, read, path } = await knowledgeScene();
    const text = "---\nname: Sign-in\n---\nWritten by hand\n";
    write("project_Auth.md", text);
    await knowledge.list();
    await knowledge.set("auth", "Set by an agent");
    await knowledge.set("auth", "More");
    expect(await knowledge.get("Sign-in")).toMatchObject({ body: "Written by hand" });
    expect(await knowledge.get("auth")).toMatchObject({ body: "Set by an agent\n\nMore" });
    expect(read("project_Auth.md")).toBe(text);
    expect(readdirSync(path(".")).filter((name) => /^project_auth/i.test(name))).toHaveLength(2);
  });

  it("a file that is renamed to other case stays the same entry", async () => {
    const { knowledge, path, topics } = await knowledgeScene();
    await knowledge.set("db", "One file");
    renameSync(path("project_db.md"), path("project_DB.md"));
    expect(await topics()).toEqual(["db"]);
    expect((await knowledge.get("db")).file).toBe(path("project_DB.md"));
  });
});

describe("a document's file", () => {
  const firstPath = (name: string, file: string | null, os: NodeJS.Platform) =>
    pathsFor({ kind: "module", name, type: null, file } as DocumentRecord, os).next().value;

  it.each(["aux", "con", "nul", "com1"])("is never given the name of the Windows device %s", (name) => {
    expect(firstPath(name, null, "linux")).toMatch(new RegExp(`^modules/${name}-\\w{6}\\.md$`));
    expect(firstPath(`${name}x`, null, "linux")).toBe(`modules/${name}x.md`);
  });

  it.each(["modules/a:b.md", "modules/why?.md", "modules/AUX.md"])(
    "keeps the name %s but on Windows",
    (file) => {
      expect(firstPath("api", file, "darwin")).toBe(file);
      expect(firstPath("api", file, "win32")).toBe("modules/api.md");
    },
  );
});
