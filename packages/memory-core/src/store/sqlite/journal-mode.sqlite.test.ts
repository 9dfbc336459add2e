import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { pretendFileSystem } from "../../file-system.test-support.js";
import { storeFile } from "../../project/memory-folder.js";
import { Scene } from "../../scene.test-support.js";

const mount = { type: 0 };
pretendFileSystem((fs) => ({ statfsSync: (path: string) => ({ ...fs.statfsSync(path), ...mount }) }));

const TYPES = { ext4: 0xef53, NFS: 0x6969, "9p": 0x01021997 };

beforeEach(() => {
  mount.type = TYPES.ext4;
});

/** Byte 18 of a SQLite file's header is 2 where it has a write-ahead log. */
const hasLog = (file: string) => readFileSync(file)[18] === 2;

it.each(["NFS", "9p"] as const)(
  "uses no write-ahead log on %s, even when next opened from the serving machine",
  async (kind) => {
    const scene = new Scene();
    mount.type = TYPES[kind];
    await (await scene.open()).knowledge.set("deploys", "Tuesdays");
    mount.type = TYPES.ext4;
    expect((await (await scene.open()).knowledge.get("deploys")).body).toBe("Tuesdays");
    expect(
      [storeFile(scene.memoryFolder), join(scene.memoryFolder, ".yardmaster", "files.db")].map(hasLog),
    ).toEqual([false, false]);
  },
);

it("keeps the mode that a setting chose, but refuses a log on a network", async () => {
  const scene = new Scene();
  const configure = (text: string) => writeFileSync(join(scene.folder("memory"), "config.yaml"), text);
  for (const text of ["journal-mode: DELETE\n", ""]) {
    configure(text);
    await (await scene.open()).tasks.add({ title: "Work" });
    expect(hasLog(storeFile(scene.memoryFolder))).toBe(false);
  }
  configure("journal-mode: wal\n");
  mount.type = TYPES.NFS;
  await expect((await scene.open()).tasks.list()).rejects.toMatchObject({
    hint: expect.stringContaining("PostgreSQL"),
  });
});
