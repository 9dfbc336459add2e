import * as fs from "node:fs";
import { expect, it } from "vitest";
import { Fixture, settle } from "./fixture.test-support.js";
import { ObjectStore } from "./object-store.js";
import { indexFileOf } from "./stat-cache.js";
import { isIndexable, touchedSinceIndexed } from "./stat-index.js";

it("indexes a file only once the second of its last change is over", () => {
  expect([5900, 6010, 6100].map((now) => isIndexable(5100, now))).toEqual([false, false, true]);
});

it.skipIf(process.platform === "win32")("captures a large workspace as a full read does", async () => {
  const f = new Fixture(Object.fromEntries(Array.from({ length: 1200 }, (_, n) => [`d${n % 9}/é${n}`, "1"])));
  f.write({ empty: "", private: "1", same: "1", swapped: "1", hidden: "1" });
  fs.chmodSync(f.path("private"), 0o600);
  fs.utimesSync(f.path("same"), 1000, 1000);
  fs.symlinkSync("same", f.path("link"));
  await new Promise((resolve) => setTimeout(resolve, 2100));
  await f.snapshots.capture();
  const store = new ObjectStore(f.options.memoryFolder, f.options.env);
  expect([...(await touchedSinceIndexed(f.options, store))].filter(Boolean)).toEqual([]);

  const steps = [
    () => {
      f.write({ same: "2", added: "1", ".gitignore": "hidden" });
      fs.utimesSync(f.path("same"), 1000, 1000);
      fs.chmodSync(f.path("empty"), 0o640);
      f.remove("swapped", "d0");
      f.write({ "swapped/a": "1" });
      fs.renameSync(f.path("d1"), f.path("d0"));
    },
    () => {
      f.write({ added: "2", ".gitignore": "" });
      fs.renameSync(f.path("d0"), f.path("d1"));
    },
    // Inside folders that are otherwise at rest.
    () => f.write({ "d3/é3": "2", "d4/new/deep/a": "1", "d5/.gitignore": "é5\n.gitignore" }),
    () => {
      f.write({ "d5/.gitignore": "é14\n.gitignore" });
      f.remove("d4/é4", "d4/new/deep/a");
      fs.mkdirSync(f.path("d6/empty"));
      fs.chmodSync(f.path("d7"), 0o700);
      fs.chmodSync(f.path("d8/é8"), 0o600);
    },
    () => {
      f.write({ "d7/.gitignore": "é7" });
      f.git("-C", "d7", "init");
      fs.renameSync(f.path("d6"), f.path("moved"));
      fs.symlinkSync("moved", f.path("d6"));
    },
    () => fs.writeFileSync(indexFileOf(store, "main"), "damaged"),
    () => {
      fs.rmSync(indexFileOf(store, "main"));
      f.write({ "d2/é2": "2" });
    },
  ];
  for (const [n, step] of steps.entries()) {
    step();
    await settle();
    expect(await f.snapshots.capture()).toEqual(await f.open({ workspaceId: `fresh-${n}` }).capture());
  }
});
