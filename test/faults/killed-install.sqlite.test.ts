import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { snapshot } from "../install/files.js";
import { Sandbox } from "../support/sandbox.js";
import { killedAtStep } from "./conditions.js";

const INSTALL = ["install", "claude-code", "--git-guard"];
/** A kill may leave the draft that was about to take a file's place. */
const DRAFT = /(\.json|\.md|pre-commit)\.[a-z0-9]{8}$/;

it("an install killed at any step leaves each file whole, and can be finished or taken out", async () => {
  const box = new Sandbox();
  box.repository({ "CLAUDE.md": "My rules\n", ".mcp.json": '{ "mcpServers": {} }\n' });
  chmodSync(box.write(".git/hooks/pre-commit", "#!/usr/bin/env node\n"), 0o755);
  const files = () =>
    Object.fromEntries(Object.entries(snapshot(box.project)).filter(([, content]) => content !== "folder"));
  const before = files();
  await box.json(INSTALL);
  const installed = files();
  await box.json(["uninstall"]);

  const killAt = async (step: number) => {
    const { status } = await box.run(INSTALL, { env: killedAtStep(step, box.project) });
    for (const [path, content] of Object.entries(files())) {
      if (DRAFT.test(path)) rmSync(path);
      else expect([before[path], installed[path]], path).toContain(content);
    }
    // It would otherwise hold up the next install, and only that, until it goes stale.
    rmSync(join(box.home, ".claude/memory/setup/installed.json.lock"), { recursive: true, force: true });
    return status === null;
  };
  let step = 1;
  for (; await killAt(step); step++) {
    await box.json(["uninstall"]);
    expect(files(), `taken out after step ${step}`).toEqual(before);
    await killAt(step);
    await box.json(INSTALL);
    expect(files(), `finished after step ${step}`).toEqual(installed);
    await box.json(["uninstall"]);
    expect(files()).toEqual(before);
  }
  expect(step).toBeGreaterThan(3);
});
