import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { Fixture, settle } from "./fixture.test-support.js";

const NOBODY = 65534;

/** Returns a function that runs code in a process of its own, with `fs` and `snapshots` in scope. */
function inChildProcess(f) {
  const bundle = join(f.root, "snapshots.cjs");
  buildSync({
    entryPoints: [join(import.meta.dirname, "index.ts")],
    bundle: true,
    platform: "node",
    outfile: bundle,
  });
  return (code) => {
    const script = `const fs = require("node:fs");
      const snapshots = require(${JSON.stringify(bundle)}).openSnapshots(${JSON.stringify(f.options)});
      (async () => { ${code} })().then((result) => console.log(JSON.stringify(result)));`;
    return spawnSync(process.execPath, ["-e", script], { env: f.options.env, encoding: "utf8" });
  };
}

function killedAtCall(count, functions) {
  return `let calls = 0;
    for (const name of ${JSON.stringify(functions)}) {
      const real = fs[name];
      fs[name] = (...args) => (++calls === ${count} ? process.kill(process.pid, "SIGKILL") : real(...args));
    }`;
}

it.skipIf(process.platform === "win32")(
  "lists what it cannot read, and neither saves it stale nor restores over it",
  async () => {
    const f = new Fixture({ a: "1", file: "1", "folder/a": "1" });
    f.commitAll();
    const run = inChildProcess(f);
    await settle();
    const target = await f.snapshots.capture();
    f.write({ a: "2", file: "2", "folder/a": "2" });
    // Root can read anything, so the child gives that up.
    const isRoot = process.getuid() === 0;
    if (isRoot) spawnSync("chown", ["-R", `${NOBODY}`, f.root]);
    for (const name of ["file", "folder"]) fs.chmodSync(f.path(name), 0);

    const { stdout, stderr } = run(`${isRoot ? `process.setuid(${NOBODY});` : ""}
    const present = await snapshots.capture();
    const plan = await snapshots.planRestore({ present, target: ${JSON.stringify(target)} });
    return { present, outcome: await snapshots.applyRestore(plan) };`);
    for (const name of ["file", "folder"]) fs.chmodSync(f.path(name), 0o700);

    expect(stderr).toBe("");
    const { present, outcome } = JSON.parse(stdout);
    const unreadable = (...paths) => paths.map((path) => ({ path, reason: "unreadable" }));
    expect(present).toMatchObject({ fileCount: 1, skipped: unreadable("file", "folder") });
    expect(outcome).toEqual({ write: ["a"], remove: [], kept: unreadable("file", "folder/a") });
    expect(["a", "file", "folder/a"].map((name) => f.read(name))).toEqual(["1", "2", "2"]);
  },
);

it("finishes or undoes a restore that was killed at any step", async () => {
  const f = new Fixture({ edited: "1", "was-folder/a": "1" });
  const run = inChildProcess(f);
  const older = { state: f.state(), snapshot: await f.snapshots.capture() };
  f.remove("was-folder");
  f.write({ edited: "2", "was-folder": "2", "new/a": "2" });
  const newer = { state: f.state(), snapshot: await f.snapshots.capture() };
  const request = JSON.stringify({ present: newer.snapshot, target: older.snapshot });

  let step = 1;
  for (; ; step++) {
    const { signal, stderr } = run(`const plan = await snapshots.planRestore(${request});
      ${killedAtCall(step, ["unlinkSync", "rmdirSync", "mkdirSync", "chmodSync", "renameSync"])}
      return snapshots.applyRestore(plan);`);
    expect(stderr).toBe("");
    if (!signal) break;
    expect(f.saved(await f.snapshots.capture()).join()).not.toContain(".tmp");
    for (const { snapshot, state } of step % 2 ? [older, newer] : [newer]) {
      await f.restore(snapshot);
      expect(f.state()).toEqual(state);
    }
  }
  expect(step).toBeGreaterThan(6);
});

it("saves correctly after captures that were killed midway", async () => {
  const f = new Fixture();
  const run = inChildProcess(f);
  for (const [count, name] of [
    [1, "renameSync"],
    [4, "fstatSync"],
    [1, "fsyncSync"],
    [1, "renameSync"],
  ]) {
    for (const file of "abcde") f.write({ [file]: Buffer.alloc(400_000, `${file}${name}`) });
    expect(run(`${killedAtCall(count, [name])} return snapshots.capture();`).signal).toBe("SIGKILL");
    const [state, saved] = [f.state(), await f.snapshots.capture()];
    f.remove(..."abcde");
    await f.restore(saved);
    expect(f.state()).toEqual(state);
  }
});

it("leaves every repository as it was when captures are killed, and prunes what they left", async () => {
  const f = new Fixture({ "../lib/a.c": "", "clone/b.c": "" });
  for (const folder of ["../lib", "."]) f.commitAll(folder);
  f.commitAll("clone");
  f.git("-c", "protocol.file.allow=always", "submodule", "add", "../lib", "sub");
  const run = inChildProcess(f);
  const steps = ["readdirSync", "fstatSync", "writeSync", "fsyncSync", "renameSync"];
  for (const name of steps) {
    f.write({ noise: Buffer.alloc(400_000, name) });
    const before = f.state();
    expect(run(`${killedAtCall(1, [name])} return snapshots.capture();`).signal, name).toBe("SIGKILL");
    expect(f.state()).toEqual(before);
  }
  expect(f.saved(await f.snapshots.capture())).toEqual([".gitmodules", "clone/b.c", "noise", "sub/a.c"]);
  await f.snapshots.prune([]);
  expect(Object.keys(f.state(f.store)).filter((path) => /tmp|\.(pack|idx|lock)$/.test(path))).toEqual([]);
});
