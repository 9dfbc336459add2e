import * as fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Fixture, settle } from "./fixture.test-support.js";
import { edit, edits } from "./tree-edits.test-support.js";

describe("what comes back", () => {
  it("returns any tree exactly, there and back, as planned", async () => {
    const property = fc.asyncProperty(edits, edits, async (first, second) => {
      const f = new Fixture();
      edit(f, first);
      const [firstState, target] = [f.state(), await f.snapshots.capture()];
      edit(f, second);
      const [secondState, present] = [f.state(), await f.snapshots.capture()];

      const plan = await f.snapshots.planRestore({ present, target });
      expect(f.state()).toEqual(secondState);
      expect(await f.snapshots.applyRestore(plan)).toEqual({
        write: plan.write,
        remove: plan.remove,
        kept: [],
      });
      expect(f.state()).toEqual(firstState);
      await f.restore(present);
      expect(f.state()).toEqual(secondState);
      expect(fs.readdirSync(f.home)).toEqual([]);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it.runIf(process.platform === "linux")("returns a name that is not UTF-8", async () => {
    const f = new Fixture();
    const path = Buffer.concat([Buffer.from(f.path("caf")), Buffer.of(0xe9)]);
    fs.writeFileSync(path, "x");
    const saved = await f.snapshots.capture();
    fs.rmSync(path);
    await f.restore(saved);
    expect(fs.readFileSync(path, "utf8")).toBe("x");
  });

  it("keeps private files and folders private, and large files whole", async () => {
    const f = new Fixture({ key: "k", "vault/a": "a", large: Buffer.alloc(3_000_000, "abc") });
    fs.chmodSync(f.path("key"), 0o600);
    fs.chmodSync(f.path("vault"), 0o700);
    await settle();
    const [state, saved] = [f.state(), await f.snapshots.capture()];
    fs.chmodSync(f.path("key"), 0o644);
    f.remove("vault", "large");
    await f.restore(saved);
    expect(f.state()).toEqual(state);
  });

  it("restores one worktree's snapshot in another", async () => {
    const f = new Fixture({ a: "1" });
    f.commitAll();
    f.git("worktree", "add", "../other");
    f.write({ "../other/a": "2" });
    const theirs = await f.open({ workspace: f.path("../other"), workspaceId: "other" }).capture();
    expect(theirs.head.branch).toBe("other");
    expect(await f.restore(theirs)).toEqual({ write: ["a"], remove: [], kept: [] });
    expect(f.read("a")).toBe("2");
  });

  it("restores only the named paths, and refuses ones that match nothing", async () => {
    const f = new Fixture({ "ui/x": "1", uix: "1", same: "" });
    const saved = await f.snapshots.capture();
    f.write({ "ui/x": "2", "ui/new": "", uix: "2" });
    expect(await f.restore(saved, { paths: ["./ui/", "same"] })).toEqual({
      write: ["ui/x"],
      remove: ["ui/new"],
      kept: [],
    });
    await expect(f.restore(saved, { paths: ["u*"] })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(f.restore(saved, { paths: ["../x"] })).rejects.toMatchObject({ code: "BAD_INPUT" });
    expect(f.read("uix")).toBe("2");
  });
});

describe("what is left alone", () => {
  it("files that others have reserved", async () => {
    const f = new Fixture({ mine: "1", theirs: "1" });
    const saved = await f.snapshots.capture();
    f.write({ mine: "2", theirs: "2" });
    const { kept } = await f.restore(saved, { leaveAlone: (path) => path === "theirs" });
    expect(kept).toEqual([{ path: "theirs", reason: "reserved" }]);
    expect([f.read("mine"), f.read("theirs")]).toEqual(["1", "2"]);
  });

  it("unsaved files that stand in the way", async () => {
    const f = new Fixture({ big: "1", env: "1", out: "1" });
    const target = await f.snapshots.capture();
    f.remove("out");
    f.write({ ".gitignore": "env\n*.o\n", env: "secret", "out/a.o": "object" });
    fs.truncateSync(f.path("big"), 2 ** 30);
    const plan = await f.snapshots.planRestore({ present: await f.snapshots.capture(), target });
    expect(plan.kept).toEqual([
      { path: "big", reason: "too-large" },
      { path: "env", reason: "ignored" },
      { path: "out", reason: "in-the-way" },
    ]);
    await f.snapshots.applyRestore(plan);
    expect([f.read("env"), f.read("out/a.o"), fs.statSync(f.path("big")).size]).toEqual([
      "secret",
      "object",
      2 ** 30,
    ]);
  });

  it("files that the target left out, but not their new neighbours", async () => {
    const f = new Fixture({ ".gitignore": "*.log\ndeps/\n", "logs/a.log": "", "deps/a": "", big: "" });
    fs.truncateSync(f.path("big"), 2 ** 30);
    const saved = await f.snapshots.capture();
    f.write({ ".gitignore": "", big: "small now", "logs/new": "" });
    expect(await f.restore(saved)).toEqual({
      write: [".gitignore"],
      remove: ["logs/new"],
      kept: [
        { path: "big", reason: "too-large" },
        { path: "deps/a", reason: "ignored" },
        { path: "logs/a.log", reason: "ignored" },
      ],
    });
  });

  it("files that were ignored when an interrupted restore began", async () => {
    const f = new Fixture({ a: "" });
    const saved = await f.snapshots.capture();
    f.write({ ".gitignore": "env\n", env: "secret" });
    const interrupted = await f.snapshots.capture();
    f.remove(".gitignore");
    await f.restore(saved, { interrupted });
    expect(f.read("env")).toBe("secret");
  });

  it.each(["before", "after"])("files changed since the save, %s planning", async (moment) => {
    const f = new Fixture({ edited: "1", deleted: "1" });
    const target = await f.snapshots.capture();
    f.remove("deleted");
    f.write({ edited: "2", added: "2" });
    const present = await f.snapshots.capture();
    const late = () => f.write({ edited: "3", added: "3", deleted: "3" });
    if (moment === "before") late();
    const plan = await f.snapshots.planRestore({ present, target });
    late();
    const state = f.state();
    expect((await f.snapshots.applyRestore(plan)).kept).toHaveLength(3);
    expect(f.state()).toEqual(state);
  });

  it("whatever lies behind a linked folder", async () => {
    const f = new Fixture({ "d/a": "1", "d/e/b": "1", "../outside/new": "2" });
    const target = await f.snapshots.capture();
    f.remove("d");
    f.write({ "d/new": "2" });
    const plan = await f.snapshots.planRestore({ present: await f.snapshots.capture(), target });
    f.remove("d");
    fs.symlinkSync("../outside", f.path("d"));
    expect(await f.snapshots.applyRestore(plan)).toMatchObject({ write: [], remove: [] });
    f.write({ ".gitignore": "d\n" });
    expect((await f.restore(target)).write).toEqual([]);
    expect(fs.readdirSync(f.path("../outside"))).toEqual(["new"]);
  });

  it("the memory folder, even where another workspace saved files at its path", async () => {
    const f = new Fixture({ "../other/mem/db": "theirs", "mem/keep": "" });
    const memoryFolder = f.path("mem");
    const theirs = await f
      .open({ memoryFolder, workspace: f.path("../other"), workspaceId: "other" })
      .capture();
    f.snapshots = f.open({ memoryFolder });
    await f.restore(theirs);
    expect(fs.readdirSync(memoryFolder)).toEqual([".yardmaster", "keep"]);
  });
});
