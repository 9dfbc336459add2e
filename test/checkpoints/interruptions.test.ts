import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const NAMES = ["a", "b", "c"];

/** Runs a command that kills itself as it is about to rename a file to a path that matches. */
async function killedAtRename(box, pattern, words) {
  const preload = box.write(
    "../kill.cjs",
    `const fs = require("node:fs");
    const { renameSync } = fs;
    fs.renameSync = (from, to) => (${pattern}.test(to) ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));
    require("node:module").syncBuiltinESMExports();`,
  );
  const { status } = await box.run(words, { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  expect(status).toBeNull();
}

function fill(box, content) {
  for (const name of NAMES) box.write(name, content);
}

const contents = (box) => NAMES.map((name) => box.read(name)).join();

it("records nothing of a killed save, and then takes two saves at once", async () => {
  const box = new Sandbox();
  fill(box, "old");
  await killedAtRename(box, /stat-caches/, ["checkpoint", "save", "killed"]);
  await Promise.all(["one", "two"].map((label) => box.json(["checkpoint", "save", label])));

  const { items } = await box.json(["checkpoint", "list"]);
  expect(items.map(({ label }) => label).sort()).toEqual(["one", "two"]);
  for (const label of ["one", "two"]) {
    fill(box, "new");
    await box.json(["checkpoint", "restore", label]);
    expect(contents(box)).toBe("old,old,old");
  }
});

it.each([
  { way: "finished", paths: [], hint: 0, files: "old,old,old", status: "open" },
  { way: "finished within its paths", paths: ["a", "b"], hint: 0, files: "old,old,new", status: "done" },
  { way: "undone", paths: [], hint: 1, files: "new,new,new", status: "done" },
])("detects a killed restore, which can be $way as its hint says", async ({ paths, hint, files, status }) => {
  const box = new Sandbox();
  fill(box, "old");
  await box.batch([
    ["tasks", "add", "t", "Task"],
    ["checkpoint", "save"],
    ["tasks", "done", "t"],
  ]);
  fill(box, "new");
  await killedAtRename(box, /project.b$/, ["checkpoint", "restore", "latest", ...paths]);
  expect(contents(box)).toBe("old,new,new");

  const { stderr } = await box.run(["checkpoint", "list"]);
  const commands = [...stderr.matchAll(/`agent-checkpoint (.+?)`/g)].map(([, words]) => words.split(" "));
  const [, task, list] = await box.batch([
    ["checkpoint", ...commands[hint]],
    ["tasks", "show", "t"],
    ["checkpoint", "list"],
  ]);
  expect([contents(box), task.status, list.interrupted]).toEqual([files, status, null]);
});
