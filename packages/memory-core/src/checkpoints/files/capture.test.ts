import * as fs from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { Fixture, settle } from "./fixture.test-support.js";
import { fingerprint } from "./stat-cache.js";

describe("which files are saved", () => {
  it("saves tracked files, ignored or not, and untracked ones that no rule ignores", async () => {
    const f = new Fixture({ "tracked.log": "", "build/tracked": "" });
    f.commitAll();
    f.write({ ".gitignore": "*.log\nbuild/\n", ".git/info/exclude": "local\n", "new/.gitignore": "x\n" });
    f.write({ "../home/.gitconfig": "[core]\nexcludesFile=~/ignore\n", "../home/ignore": "global\n" });
    f.write({
      "a.log": "",
      "build/out": "",
      local: "",
      global: "",
      "new/x": "",
      "new/y": "",
      "new/z/a.log": "",
    });
    const snapshot = await f.snapshots.capture();
    expect(f.saved(snapshot)).toEqual([
      ".gitignore",
      "build/tracked",
      "new/.gitignore",
      "new/y",
      "tracked.log",
    ]);
    expect(snapshot).toMatchObject({ fileCount: 5, skipped: [] });
  });

  it.each([{}, { ".git": "gitdir: gone\n" }])(
    "honours .gitignore without a repository: %j",
    async (extra) => {
      const f = new Fixture({ ".gitignore": "out\r\n", "out/a": "", a: "", ...extra });
      const snapshot = await f.snapshots.capture();
      expect(f.saved(snapshot)).toEqual([".gitignore", "a"]);
      expect(snapshot.head).toBeNull();
    },
  );

  it("goes into submodules and nested repositories, each under its own rules", async () => {
    const f = new Fixture({ ".gitignore": "*.log\n", "../lib/.gitignore": "*.o\n", "../lib/a.c": "" });
    f.commitAll("../lib");
    f.commitAll();
    f.git("-c", "protocol.file.allow=always", "submodule", "add", "../lib", "sub");
    f.git("init", "new/unborn");
    f.write({ "sub/a.o": "", "sub/a.log": "", "new/unborn/a": "", "new/unborn/b": "" });
    f.write({
      "new/unborn/.git/info/exclude": "b",
      "broken/.git": "gitdir: gone",
      "broken/a": "",
      "broken/a.log": "",
    });
    expect(f.saved(await f.snapshots.capture())).toEqual(
      ".gitignore .gitmodules broken/a new/unborn/a sub/.gitignore sub/a.c sub/a.log".split(" "),
    );
  });

  it("skips and names another worktree kept inside the checkout", async () => {
    const f = new Fixture({ a: "" });
    f.commitAll();
    f.git("worktree", "add", "trees/b");
    const snapshot = await f.snapshots.capture();
    expect(f.saved(snapshot)).toEqual(["a"]);
    expect(snapshot.skipped).toEqual([{ path: "trees/b", reason: "other-worktree" }]);
  });

  it("applies a repository's rules to a subfolder, unless they ignore all of it", async () => {
    const f = new Fixture({ ".gitignore": "*.log\nscratch/\n", "app/a": "" });
    f.commitAll();
    f.write({ "app/a.log": "", "scratch/deep/a": "", "new/deep/a.log": "" });
    const capture = (folder) => f.open({ workspace: f.path(folder), workspaceId: folder[0] }).capture();
    expect(f.saved(await capture("app"))).toEqual(["a"]);
    expect(f.saved(await capture("scratch/deep"))).toEqual(["a"]);
    expect((await capture("new/deep")).fileCount).toBe(0);
  });

  it("leaves out handoffs and a memory folder inside the workspace", async () => {
    const f = new Fixture({ ".claude/handoffs/a.md": "", ".claude/settings.json": "", "mé/db": "" });
    const snapshot = await f.open({ memoryFolder: f.path("mé") }).capture();
    expect(f.saved(snapshot, f.path("mé/.yardmaster/snapshots.git"))).toEqual([".claude/settings.json"]);
  });

  it("leaves out only the memory's own files where the workspace is the memory folder", async () => {
    const f = new Fixture({
      "memory.db-wal": "",
      "knowledge/a": "",
      "snapshots/mine": "",
      "src/knowledge": "",
    });
    const snapshot = await f
      .open({ memoryFolder: f.workspace, ownFiles: ["memory.db*", "knowledge"] })
      .capture();
    expect(f.saved(snapshot, f.path(".yardmaster/snapshots.git"))).toEqual([
      "snapshots/mine",
      "src/knowledge",
    ]);
  });

  it("skips and names a file over 100 MiB", async () => {
    const f = new Fixture({ big: "small at first", a: "" });
    await f.snapshots.capture();
    fs.truncateSync(f.path("big"), 5 * 2 ** 30);
    const snapshot = await f.snapshots.capture();
    expect(f.saved(snapshot)).toEqual(["a"]);
    expect(snapshot.skipped).toEqual([{ path: "big", reason: "too-large" }]);
  });

  it("refuses the home folder and the root", () => {
    const f = new Fixture();
    for (const workspace of [f.home, parse(f.root).root]) {
      expect(() => f.open({ workspace })).toThrow(expect.objectContaining({ code: "BAD_INPUT" }));
    }
  });
});

describe("the user's git", () => {
  it("is reported by commit and branch", async () => {
    const f = new Fixture();
    f.git("init", "--initial-branch=main");
    expect((await f.snapshots.capture()).head).toEqual({ commit: null, branch: "main" });
    f.commitAll();
    const commit = f.git("rev-parse", "HEAD");
    expect((await f.snapshots.capture()).head).toEqual({ commit, branch: "main" });
    f.git("checkout", "--detach");
    expect((await f.snapshots.capture()).head).toEqual({ commit, branch: null });
  });

  it("is never written, and its environment, filters and hooks have no say", async () => {
    const f = new Fixture({ crlf: "a\r\n", mixed: "a\r\nb\n", wide: Buffer.from("\ufeffa\r\n", "utf16le") });
    f.commitAll();
    f.git("init", "../decoy");
    const trap = join(f.root, "trap");
    fs.writeFileSync(trap, `#!/bin/sh\ntouch "${trap}.sprung"\nexit 1\n`, { mode: 0o755 });
    const hooks = join(f.root, "hooks");
    for (const name of ["pre-commit", "post-index-change", "reference-transaction"])
      fs.cpSync(trap, join(hooks, name));
    const config = `[core]\nautocrlf=true\nfsmonitor=${trap}\nhooksPath=${hooks}\nuntrackedCache=true\n[commit]\ngpgSign=true
[gpg]\nprogram=${trap}\n[filter "x"]\nclean=${trap}\nsmudge=${trap}\n[diff]\nexternal=${trap}\n`;
    f.write({ "../home/.gitconfig": config, ".gitattributes": "* text=auto filter=x -diff\n" });
    fs.appendFileSync(f.path(".git/config"), config);
    const decoy = join(f.root, "decoy/.git");
    f.snapshots = f.open({ env: { ...f.options.env, GIT_DIR: decoy, GIT_INDEX_FILE: join(decoy, "index") } });
    const before = [f.state(), f.state(decoy)];

    const saved = await f.snapshots.capture();
    expect(await f.snapshots.patch(saved, await f.snapshots.capture())).toBe("");
    f.write({ crlf: "b\n", mixed: "", wide: "" });
    expect(await f.snapshots.patch(saved, await f.snapshots.capture())).toContain("-a\r\n+b\n");
    await f.restore(saved);

    expect([f.state(), f.state(decoy)]).toEqual(before);
    expect(fs.existsSync(`${trap}.sprung`)).toBe(false);
  });
});

describe("noticing changes", () => {
  it("sees an edit that keeps the size and the modification time", async () => {
    const f = new Fixture({ a: "one" });
    fs.utimesSync(f.path("a"), 1000, 1000);
    await settle();
    const first = await f.snapshots.capture();
    expect(await f.snapshots.capture()).toEqual(first);
    f.write({ a: "two" });
    fs.utimesSync(f.path("a"), 1000, 1000);
    await settle();
    expect(await f.snapshots.changes(first, await f.snapshots.capture())).toEqual([
      { path: "a", change: "modified" },
    ]);
  });

  it.each([
    [5000.25, 5010, 5100],
    [4000, 5900, 6100],
  ])("trusts a timestamp of %d only once its clock tick is over", (time, during, after) => {
    const stats = { ctimeMs: time, mtimeMs: time, size: 1, ino: 1, mode: 1 };
    expect(fingerprint(stats, during)).toBeNaN();
    expect(fingerprint(stats, after)).not.toBeNaN();
  });

  it("lists changes and a patch, without files that one side left out", async () => {
    const f = new Fixture({
      a: "",
      edited: "1\n",
      gone: "",
      hidden: "x\n",
      private: "",
      "z/*": "1\n",
      "z/b": "",
    });
    const from = await f.snapshots.capture();
    f.remove("gone", "a");
    fs.symlinkSync("edited", f.path("a"));
    fs.chmodSync(f.path("private"), 0o600);
    f.write({ ".gitignore": "hidden\n", edited: "2\n", "z/*": "3\n", "z/b": "4\n" });
    const to = await f.snapshots.capture();

    expect((await f.snapshots.changes(from, to)).map(({ path, change }) => `${change} ${path}`).join()).toBe(
      "added .gitignore,modified a,modified edited,deleted gone,modified private,modified z/*,modified z/b",
    );
    const patch = await f.snapshots.patch(from, to);
    expect(patch).toContain("--- a/edited\n+++ b/edited\n@@ -1 +1 @@\n-1\n+2\n");
    expect(patch).toContain("+4\n");
    expect(patch).not.toContain("a/hidden");
    expect((await f.snapshots.patch(from, to, { paths: ["z/*"] })).match(/^diff.*/gm)).toEqual([
      "diff --git a/z/* b/z/*",
    ]);
  });
});

describe("the store", () => {
  it("prunes unwanted snapshots and leftovers, and goes on working", async () => {
    const f = new Fixture({ a: "kept" });
    const kept = await f.snapshots.capture();
    f.write({ noise: Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))) });
    await settle();
    const dropped = await f.snapshots.capture();
    fs.writeFileSync(join(f.store, "objects/pack/tmp_pack_x"), Buffer.alloc(40_000));

    expect((await f.snapshots.prune([kept])).bytesFreed).toBeGreaterThan(100_000);
    await expect(f.snapshots.changes(kept, dropped)).rejects.toMatchObject({ code: "STORE_DAMAGED" });
    await f.snapshots.prune([kept]);
    await f.restore(kept);
    await f.restore(dropped);
    expect(fs.statSync(f.path("noise")).size).toBe(60_000);
    await f.snapshots.prune([]);
    expect(fs.readdirSync(join(f.store, "objects/pack"))).toEqual([]);
  });

  it("merges packs as they pile up, and loses no snapshot", async () => {
    const f = new Fixture();
    const all = [];
    for (let n = 0; n < 52; n++) {
      f.write({ a: `${n}` });
      all.push(await f.snapshots.capture());
    }
    expect(fs.readdirSync(join(f.store, "objects/pack")).length).toBeLessThan(48);
    const contents = f.git(`--git-dir=${f.store}`, "show", ...all.map(({ tree }) => `${tree}:files/a`));
    expect(contents).toBe(all.map((_, n) => n).join(""));
  });

  it.each(["objects", "stat-caches/main"])("saves everything again after losing %s", async (name) => {
    const f = new Fixture({ a: "" });
    await settle();
    await f.snapshots.capture();
    fs.rmSync(join(f.store, name), { recursive: true });
    expect(f.saved(await f.snapshots.capture())).toEqual(["a"]);
  });
});
