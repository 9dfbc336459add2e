import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readConfig } from "./config.js";
import { LOCAL_FOLDER } from "./memory-folder.js";

it("follows every edit of the settings, whatever was remembered of them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "yd-config-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, LOCAL_FOLDER));
  for (const contextWindow of [100_000, 100_000, 200_000]) {
    writeFileSync(join(folder, "config.yaml"), `context-window: ${contextWindow}\n`);
    expect(await readConfig(folder)).toMatchObject({ contextWindow });
  }
  writeFileSync(join(folder, LOCAL_FOLDER, "config.json"), "{");
  expect(await readConfig(folder)).toMatchObject({ contextWindow: 200_000 });
});
