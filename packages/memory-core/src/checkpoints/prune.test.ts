import { expect, it } from "vitest";
import { DAY } from "../input/time.js";
import { files, twoWorkspaces, write } from "./workspaces.test-support.js";

it("keeps what undo needs, and other workspaces' checkpoints", async () => {
  const { here, there } = await twoWorkspaces();
  write(there, { theirs: "saved" });
  await there.checkpoints.save();
  write(there, { theirs: "changed" });
  const { id } = await here.checkpoints.save();
  write(here, { mine: "unsaved" });
  await here.checkpoints.restore(id);

  expect(await here.checkpoints.prune({ keep: 0 })).toMatchObject({ removed: [id], kept: 1 });
  await here.checkpoints.undo();
  await there.checkpoints.restore("latest");
  expect([files(here), files(there)]).toEqual([{ mine: "unsaved" }, { theirs: "saved" }]);
});

it("goes by count and age, and a dry run deletes nothing", async () => {
  const { scene, here, there } = await twoWorkspaces();
  const theirs = (await there.checkpoints.save()).id;
  const ids = [];
  for (let count = 0; count < 21; count++) ids.push((await here.checkpoints.save()).id);
  const wouldRemove = async (options) => (await here.checkpoints.prune({ ...options, dryRun: true })).removed;

  expect(await wouldRemove({})).toEqual([]);
  expect(await wouldRemove({ keep: 19 })).toEqual([ids[1], ids[0]]);
  scene.now += 8 * DAY;
  expect(await wouldRemove({})).toEqual([ids[0]]);
  expect(await wouldRemove({ olderThan: "9d" })).toEqual([]);
  expect(await wouldRemove({ olderThan: "1d" })).toEqual(ids.slice(0, -1).reverse());
  expect(await wouldRemove({ keep: 0, all: true })).toContain(theirs);
  expect((await here.checkpoints.list({ all: true })).total).toBe(22);
});
