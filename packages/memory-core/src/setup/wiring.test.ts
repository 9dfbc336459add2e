import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { wiringFindings } from "./wiring.js";

async function installed(platform) {
  const scene = new Scene();
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words], {
      cwd: scene.workspace,
      env: { PATH: process.env.PATH, HOME: scene.home },
      stdio: "pipe",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "Start");
  const script = join(scene.folder("Test User"), "yd.cjs");
  writeFileSync(script, "");
  const launcher = [process.execPath, script];
  await (await scene.open()).setup.install({ platforms: [platform], launcher });
  const faults = async (env = {}) =>
    (await wiringFindings(await scene.session({ env }), { launcher })).filter(({ ok }) => !ok);
  return { scene, git, script, faults };
}

it("names a script that is gone, whose hooks meanwhile block nothing", async () => {
  const { scene, script, faults } = await installed("copilot");
  expect(await faults()).toEqual([]);
  rmSync(script);
  expect(await faults()).toMatchObject([{ detail: `Its commands need ${script}, which is gone.` }]);
  const { hooks } = JSON.parse(readFileSync(join(scene.workspace, ".github/hooks/yardmaster.json"), "utf8"));
  expect(spawnSync("sh", ["-c", hooks.preToolUse[0].bash]).status).toBe(0);
});

it("names a file that lost its entry, and a shell that uses another memory", async () => {
  const { scene, faults } = await installed("codex");
  expect((await faults({ YD_MEMORY: scene.folder("other") }))[0].detail).toContain("YD_MEMORY");
  writeFileSync(join(scene.workspace, ".codex/hooks.json"), "{}");
  expect((await faults())[0].detail).toContain("hooks.json");
});

it("finds the worktree that lacks the wiring, and passes one that has it through git", async () => {
  const { scene, git, faults } = await installed("claude-code");
  git("worktree", "add", "../early");
  git("add", "-A");
  git("commit", "-m", "Wire");
  git("worktree", "add", "../late");
  expect(await faults()).toMatchObject([
    { fix: `cd ${join(scene.root, "early")} && yd install claude-code` },
  ]);
});
