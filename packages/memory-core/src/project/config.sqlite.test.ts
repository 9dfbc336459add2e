import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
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
  writeFileSync(join(folder, LOCAL_FOLDER, "config-entries.json"), "{");
  expect(await readConfig(folder)).toMatchObject({ contextWindow: 200_000 });
});

it.skipIf(process.platform === "win32")("does not write its note through a link", async () => {
  const folder = mkdtempSync(join(tmpdir(), "yd-config-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, LOCAL_FOLDER));
  writeFileSync(join(folder, "config.yaml"), "context-window: 100000\n");
  writeFileSync(join(folder, "mine"), "My own file");
  symlinkSync(join(folder, "mine"), join(folder, LOCAL_FOLDER, "config-entries.json"));
  expect(await readConfig(folder)).toMatchObject({ contextWindow: 100_000 });
  expect(readFileSync(join(folder, "mine"), "utf8")).toBe("My own file");
});
