import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";

it.each([
  ".yardmaster/snapshots/clock",
  ".yardmaster/searched-for-links",
  "yardmaster.db.backups/latest.log",
])("writes nothing through a link at %s of a memory folder that came with a clone", async (path) => {
  const scene = new Scene();
  const outside = join(scene.home, "notes.txt");
  writeFileSync(outside, "mine");
  const link = join(scene.workspace, ".ai-memory", path);
  scene.folder(join("project/.ai-memory", dirname(path)));
  symlinkSync(outside, link);

  const memory = await scene.open({ env: { YD_MEMORY: undefined } });
  await expect(memory.checkpoints.save()).rejects.toMatchObject({ message: expect.stringContaining(link) });
  expect(readFileSync(outside, "utf8")).toBe("mine");
  rmSync(link);
  await memory.checkpoints.save();
});
