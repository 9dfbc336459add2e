import { chmodSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { snapshot } from "./files.js";

const SHELL = "#!/bin/sh\necho ran >> ../ran\nexit 0\n";
const NODE = '#!/usr/bin/env node\nrequire("fs").appendFileSync("../ran", "ran\\n");\n';

it.each([
  ["a shell hook", ".git/hooks", SHELL],
  ["a hook in another language", ".git/hooks", NODE],
  ["core.hooksPath", ".githooks", SHELL],
  ["core.hooksPath outside the repository", "../hooks", SHELL],
])("guards commits beside %s, which keeps running and ends as it began", async (_, folder, script) => {
  const box = new Sandbox();
  box.env.YD_MEMORY = box.path("../memory");
  box.repository();
  chmodSync(box.write(`${folder}/pre-commit`, script), 0o755);
  if (folder !== ".git/hooks") box.git(["config", "core.hooksPath", folder]);
  const state = () => [snapshot(box.path(folder)), box.read(".git/config")];
  const before = state();
  const commit = (file) => {
    box.write(file, "text");
    box.git(["add", file]);
    box.git(["commit", "-m", file]);
  };

  const install = ["install", "--git-guard", "supermaven"];
  await box.batch([install, install, ["tasks", "reserve", "held.txt", "--agent", "agent-a"]]);
  commit("free.txt");
  expect(box.read("../ran")).toBe("ran\n");
  expect(() => commit("held.txt")).toThrow(/agent-a/);

  await box.json(["uninstall"]);
  expect(state()).toEqual(before);
  rmSync(box.path("../ran"));
  commit("held.txt");
  expect(box.read("../ran")).toBe("ran\n");
});

it("keeps each worktree's guard where each has its own hooks folder", async () => {
  const box = new Sandbox();
  box.repository();
  box.git(["config", "core.hooksPath", ".githooks"]);
  box.git(["worktree", "add", "../other"]);
  for (const cwd of [".", "../other"]) await box.json(["install", "--git-guard", "supermaven"], { cwd });
  await box.json(["uninstall"], { cwd: "../other" });
  expect(box.read(".githooks/pre-commit")).toContain("hook git pre-commit");
});
