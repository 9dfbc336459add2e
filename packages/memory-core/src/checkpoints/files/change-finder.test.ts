import * as fs from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { expect, it } from "vitest";
import { Fixture, settle } from "./fixture.test-support.js";

it("sees names come and go in a folder whose modification time was put back", async () => {
  const f = new Fixture({ "src/old": "1", "src/stays": "1" });
  const backdate = () => fs.utimesSync(f.path("src"), 1000, 1000);
  backdate();
  await settle();
  await f.snapshots.capture();
  fs.renameSync(f.path("src/old"), f.path("src/new"));
  backdate();
  await settle();
  expect(f.saved(await f.snapshots.capture())).toEqual(["src/new", "src/stays"]);
});

it("follows an ignore rule that changes while no folder does", async () => {
  const f = new Fixture({ "src/a": "1" });
  f.commitAll();
  f.write({ "src/b": "1", "src/c": "1", ".git/info/exclude": "b" });
  await settle();
  expect(f.saved(await f.snapshots.capture())).toEqual(["src/a", "src/c"]);
  f.write({ ".git/info/exclude": "c" });
  const snapshot = await f.snapshots.capture();
  expect([f.saved(snapshot), snapshot.fileCount]).toEqual([["src/a", "src/b"], 2]);
});

it("reads every file again where the cache is another release's", async () => {
  const f = new Fixture({ a: "1", b: "1" });
  const first = await f.snapshots.capture();
  const cache = { tree: first.tree, paths: "a\0b", fingerprints: new Float64Array(2), modes: new Map() };
  fs.writeFileSync(join(f.store, "stat-caches/main/cache"), serialize(cache));
  f.remove("b");
  expect(f.saved(await f.snapshots.capture())).toEqual(["a"]);
  await f.restore(first);
  expect(f.read("b")).toBe("1");
});
