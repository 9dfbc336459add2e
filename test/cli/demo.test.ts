import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

function stage() {
  const box = new Sandbox();
  mkdirSync(box.path("temporary"));
  Object.assign(box.env, { TMPDIR: box.path("temporary"), YD_MEMORY: box.path("memory") });
  return { box, leftBehind: () => readdirSync(box.project, { recursive: true }) };
}

it("runs a plan, retries, logs a decision and rolls back, touching none of the user's memory", async () => {
  const { box, leftBehind } = stage();
  const { status, stdout, stderr } = await box.run(["demo"]);

  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout.match(/^done /gm)).toHaveLength(6);
  for (const step of ["(attempt 2)", "Store times in UTC", "rolled back", "6 of 6 done"])
    expect(stdout).toContain(step);
  expect(leftBehind()).toEqual(["temporary"]);
});

it.skipIf(process.platform === "win32")("tidies up when it is interrupted", async () => {
  const { box, leftBehind } = stage();
  const demo = box.start(["demo"]);
  await new Promise((resolve) =>
    demo.stdout.on("data", (chunk) => chunk.includes("started") && resolve(chunk)),
  );
  demo.kill("SIGINT");
  demo.stderr.resume();

  expect(await once(demo, "close")).toEqual([1, null]);
  expect(leftBehind()).toEqual(["temporary"]);
});
