import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { HOUR } from "../input/time.js";
import * as applying from "./files/apply-restore.js";
import { files, statuses, twoWorkspaces, write } from "./workspaces.test-support.js";

const SAVED = { a: "old", b: "old" };
const CHANGED = { a: "new", b: "new", c: "new" };

/** A checkpoint, since which files have changed and a task was finished. */
async function changedSinceCheckpoint() {
  const setting = await twoWorkspaces("t");
  const { here } = setting;
  write(here, SAVED);
  const { id } = await here.checkpoints.save("start");
  write(here, CHANGED);
  await here.tasks.done("t");
  return { ...setting, id, state: async () => [files(here), await statuses(here)] };
}

describe("a restore", () => {
  it.each([
    [{}, SAVED, "open"],
    [{ only: "files" }, SAVED, "done"],
    [{ only: "memory" }, CHANGED, "open"],
    [{ paths: ["a", "c"] }, { a: "old", b: "new" }, "done"],
  ])("with %j goes that far, as do undo and redo", async (options, restored, status) => {
    const { here, state } = await changedSinceCheckpoint();
    await here.checkpoints.restore("start", options);
    expect(await state()).toEqual([restored, { t: status }]);
    await here.checkpoints.undo();
    expect(await state()).toEqual([CHANGED, { t: "done" }]);
    await here.checkpoints.undo();
    expect(await state()).toEqual([restored, { t: status }]);
  });

  it("is foretold by a dry run and a diff, which change nothing", async () => {
    const { here, state } = await changedSinceCheckpoint();
    const preview = await here.checkpoints.restore("start", { dryRun: true });
    const diff = await here.checkpoints.diff("start");
    expect(await state()).toEqual([CHANGED, { t: "done" }]);
    expect((await here.checkpoints.list()).total).toBe(1);
    await expect(here.checkpoints.undo()).rejects.toMatchObject({ code: "NOT_FOUND" });

    const done = await here.checkpoints.restore("start");
    expect(done.files).toEqual({ written: ["a", "b"], removed: ["c"], kept: [] });
    expect([preview.files, preview.memory, diff.memory]).toEqual([done.files, done.memory, done.memory]);
  });

  it.each([
    { paths: [""] },
    { paths: ["../outside"] },
    { paths: ["a"], only: "memory" },
    { only: "files", all: true },
  ])("with %j is refused, and changes nothing", async (options) => {
    const { here, state } = await changedSinceCheckpoint();
    await expect(here.checkpoints.restore("start", options)).rejects.toMatchObject({ code: "BAD_INPUT" });
    expect(await state()).toEqual([CHANGED, { t: "done" }]);
  });
});

describe("names", () => {
  it("mean this workspace's newest checkpoints saved on request; another's needs its id", async () => {
    const { here, there, id } = await changedSinceCheckpoint();
    for (const name of ["start", "latest"])
      await expect(there.checkpoints.restore(name)).rejects.toMatchObject({ code: "NOT_FOUND" });
    await there.checkpoints.save("start");
    await here.checkpoints.restore("start");
    expect((await here.checkpoints.diff("latest")).id).toBe(id);
    await expect(there.checkpoints.undo()).rejects.toMatchObject({ code: "NOT_FOUND" });

    await there.checkpoints.restore(id);
    expect(files(there)).toEqual(SAVED);
    const newer = await here.checkpoints.save("start");
    expect((await here.checkpoints.diff("start")).id).toBe(newer.id);
    expect((await here.checkpoints.list()).total).toBe(3);
    expect((await here.checkpoints.list({ all: true })).total).toBe(5);
  });

  it("outlast a move of the checkout, as does its share of the changes", async () => {
    const { scene } = await changedSinceCheckpoint();
    renameSync(scene.workspace, join(scene.root, "moved"));
    const moved = await scene.open({ agent: "agent-a", cwd: join(scene.root, "moved") });
    expect((await moved.checkpoints.list()).items).toMatchObject([{ workspace: moved.workspace }]);
    await moved.checkpoints.restore("start");
    expect([files(moved), await statuses(moved)]).toEqual([SAVED, { t: "open" }]);
  });
});

describe("in a shared checkout", () => {
  const BUSY = { code: "WORKSPACE_BUSY", message: expect.stringContaining("agent-c") };

  it("another's live claim stops everyone, until it lapses", async () => {
    const { scene, here } = await changedSinceCheckpoint();
    const operator = await scene.open();
    await here.tasks.add({ id: "held", title: "held" });
    await here.as("agent-c").tasks.claim("held");
    await expect(here.checkpoints.restore("start", { dryRun: true })).rejects.toMatchObject(BUSY);
    await expect(operator.checkpoints.restore("start")).rejects.toMatchObject(BUSY);
    expect(files(here)).toEqual(CHANGED);

    scene.now += 2 * HOUR;
    await here.checkpoints.restore("start");
    expect(files(here)).toEqual(SAVED);
  });

  it("a token tells namesakes apart", async () => {
    const { scene, here } = await twoWorkspaces("t");
    await here.checkpoints.save();
    const claim = () => here.as("agent-c").tasks.claim("t");
    const worker = ({ token }) => scene.open({ agent: "agent-c", env: { YD_TASK: "t", YD_CLAIM: token } });
    const displaced = await worker(await claim());
    scene.now += 2 * HOUR;
    const holder = await worker(await claim());

    await expect(displaced.checkpoints.restore("latest")).rejects.toMatchObject(BUSY);
    await holder.checkpoints.restore("latest");
    expect(await statuses(here)).toEqual({ t: "open" });
  });

  it("a task that another has finished since stops an agent, but not the operator", async () => {
    const { scene, here } = await changedSinceCheckpoint();
    await here.tasks.add({ id: "theirs", title: "theirs" });
    await here.as("agent-c").tasks.done("theirs");
    await expect(here.checkpoints.restore("start")).rejects.toMatchObject(BUSY);
    await (await scene.open()).checkpoints.restore("start");
    expect(await statuses(here)).toEqual({ t: "open" });
  });
});

describe("a restore that fails midway", () => {
  async function interrupted(options = {}) {
    const setting = await changedSinceCheckpoint();
    vi.spyOn(applying, "applyRestore").mockImplementationOnce(async () => {
      write(setting.here, { a: "old" });
      throw new Error("disk full");
    });
    await expect(setting.here.checkpoints.restore("start", options)).rejects.toThrow("disk full");
    return setting;
  }

  it("is reported with the options that finish it", async () => {
    const { here, id } = await interrupted({ paths: ["a", "b"] });
    const report = { interrupted: { target: id, options: { paths: ["a", "b"] } } };
    expect(await here.checkpoints.list()).toMatchObject(report);
    expect(await here.checkpoints.diff(id)).toMatchObject(report);
    expect(await here.checkpoints.save()).toMatchObject(report);
    await here.checkpoints.restore(id, report.interrupted.options);
    expect((await here.checkpoints.list()).interrupted).toBeNull();
  });

  it("can be finished after a prune, and then undone with nothing lost", async () => {
    const { here, id, state } = await interrupted();
    await here.tasks.add({ id: "meanwhile", title: "meanwhile" });
    write(here, { c: "meanwhile" });
    await here.checkpoints.prune({ keep: 0 });

    const { saved } = await here.checkpoints.restore(id);
    expect(await state()).toEqual([SAVED, { t: "open" }]);
    await here.checkpoints.undo();
    expect(await state()).toEqual([CHANGED, { t: "done", meanwhile: "open" }]);
    await here.checkpoints.restore(saved, { paths: ["c"] });
    expect(files(here).c).toBe("meanwhile");
  });

  it("is undone without touching the memory, which it never reached", async () => {
    const { here, state } = await interrupted();
    await here.tasks.add({ id: "meanwhile", title: "meanwhile" });
    await here.checkpoints.undo();
    expect(await state()).toEqual([CHANGED, { t: "done", meanwhile: "open" }]);
    expect((await here.checkpoints.list()).interrupted).toBeNull();
  });

  it.each([{ only: "memory" }, { paths: ["b"] }])("is not hidden by a restore with %j", async (options) => {
    const { here, id } = await interrupted();
    await expect(here.checkpoints.restore(id, options)).rejects.toMatchObject({ exitStatus: 3 });
    expect((await here.checkpoints.list()).interrupted).toMatchObject({ target: id });
  });
});
