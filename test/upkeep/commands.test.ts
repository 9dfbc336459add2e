import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("takes --dry-run on every verb, and merges and undoes through the command", async () => {
  const sandbox = new Sandbox();
  const topics = async () => (await sandbox.json(["knowledge", "list"])).total;
  for (const topic of ["one", "two"])
    await sandbox.json(["knowledge", "set", topic, "Deploys go out from the release branch."]);
  for (const verb of ["stats", "review", "archive", "summarize", "dedupe", "prune", "maintain"])
    expect(await sandbox.run(["optimize", verb, "--dry-run"])).toMatchObject({ status: 0 });
  expect(await topics()).toBe(2);
  expect((await sandbox.run(["optimize", "maintain"])).stdout).toContain("two: merged into one");
  await sandbox.json(["optimize", "undo", "--dry-run"]);
  expect(await topics()).toBe(1);
  await sandbox.json(["optimize", "undo"]);
  expect(await topics()).toBe(2);
});
