import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { pretendFileSystem } from "../file-system.test-support.js";
import { LocalDatabase } from "./local-database.js";
import { execIn } from "./sqlite/connection.js";

pretendFileSystem((fs) => {
  const isOpen = (file: string) =>
    fs
      .readdirSync("/proc/self/fd")
      .map((descriptor) => `/proc/self/fd/${descriptor}`)
      .some((link) => fs.existsSync(link) && fs.readlinkSync(link) === file);
  const rmSync = (file: string, options: object) => {
    if (isOpen(file)) throw Object.assign(new Error("resource busy or locked"), { code: "EBUSY" });
    fs.rmSync(file, options);
  };
  return { rmSync };
});

function cacheFile() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "cache-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "cache.db");
}

function open(file: string, version: number) {
  const statements = ["create table made (version)", `insert into made values (${version})`];
  const database = new LocalDatabase(file, { version, statements });
  onTestFinished(() => database.close());
  const madeBy = () => database.read(async (connection) => connection.value("select version from made"));
  return { madeBy, close: () => database.close() };
}

describe.runIf(process.platform === "linux")("where an open file cannot be deleted, as on Windows", () => {
  it("a cache of another version is started afresh once no one else has it open", async () => {
    const file = cacheFile();
    const [older, newer] = [open(file, 1), open(file, 2)];
    expect(await older.madeBy()).toBe(1);
    await expect(newer.madeBy()).rejects.toMatchObject({ code: "WORKSPACE_BUSY" });
    await older.close();
    expect(await newer.madeBy()).toBe(2);
  });

  it("a cache that proves damaged in the middle of a read is started afresh", async () => {
    const file = cacheFile();
    const schema = "create table made (version); insert into made values (0); pragma user_version = 1";
    execIn(file, schema);
    writeFileSync(file, readFileSync(file).fill(0xff, 4096));
    expect(await open(file, 1).madeBy()).toBe(1);
  });
});
