import { expect, it } from "vitest";
import { HOUR } from "../input/time.js";
import { files, statuses, twoWorkspaces, write } from "./workspaces.test-support.js";

/** Two agents in one checkout, who have each edited a file since the checkpoint. */
async function sharedCheckout() {
  const setting = await twoWorkspaces("t");
  const { scene, here } = setting;
  write(here, { "x.ts": "old", "y.ts": "old" });
  await here.checkpoints.save("start");
  write(here, { "x.ts": "new", "y.ts": "new", "y2.ts": "new" });
  return { ...setting, neighbour: await scene.open({ agent: "agent-c" }) };
}

it.each([{}, { paths: ["x.ts", "y.ts"] }])(
  "a restore with %j leaves a neighbour's reserved files",
  async (options) => {
    const { here, neighbour } = await sharedCheckout();
    await neighbour.tasks.claim("t");
    await expect(here.checkpoints.restore("start", options)).rejects.toMatchObject({
      code: "WORKSPACE_BUSY",
      message: expect.stringContaining("agent-c"),
    });
    await neighbour.tasks.reserve(["y*"]);
    await here.checkpoints.restore("start", options);
    expect(files(here)).toEqual({ "x.ts": "old", "y.ts": "new", "y2.ts": "new" });
    expect(await statuses(here)).toEqual({ t: "claimed" });
  },
);

it("a restore is not held back by its caller's, another worktree's or a lapsed reservation", async () => {
  const { scene, here, there, neighbour } = await sharedCheckout();
  await neighbour.tasks.reserve(["y2.ts"]);
  scene.now += HOUR;
  await here.tasks.reserve(["x.ts"]);
  await there.tasks.reserve(["y.ts"]);
  await here.checkpoints.restore("start");
  expect(files(here)).toEqual({ "x.ts": "old", "y.ts": "old" });
});

it("a restore reverses this workspace's shared state, and keeps its history and the messages", async () => {
  const { here, there } = await twoWorkspaces();
  await here.share.write("mine", "first");
  await here.checkpoints.save("start");
  for (const agent of ["mine", "added", "theirs"]) await here.share.write(agent, "second");
  await there.share.write("theirs", "third");
  await here.share.send({ to: "agent-b", text: "Hello" });

  const { memory } = await here.checkpoints.restore("start");
  expect(memory.kept).toMatchObject([{ id: "theirs" }]);
  expect((await here.share.read("mine")).content).toBe("first");
  await expect(here.share.read("added")).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect((await there.share.inbox()).total).toBe(1);

  await here.checkpoints.undo();
  expect(await here.share.read("added")).toMatchObject({ content: "second", bytes: 6 });
  expect((await here.share.write("mine", "third")).version).toBe(3);
});
