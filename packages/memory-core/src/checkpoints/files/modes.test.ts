import * as fs from "node:fs";
import { expect, it } from "vitest";
import { Fixture } from "./fixture.test-support.js";

it.skipIf(process.platform === "win32")("restores permissions whichever are the usual ones", async () => {
  const f = new Fixture({ a: "1", b: "1", c: "1", tool: "1", secret: "1" });
  fs.symlinkSync("a", f.path("link"));
  const saveWith = async (modes) => {
    for (const [name, mode] of Object.entries(modes)) fs.chmodSync(f.path(name), mode);
    return { state: f.state(), snapshot: await f.snapshots.capture() };
  };
  const own = await saveWith({ a: 0o644, b: 0o644, c: 0o664, tool: 0o755, secret: 0o600 });
  const shared = await saveWith({ a: 0o664, b: 0o664, c: 0o664, tool: 0o775 });

  const listed = f.git(`--git-dir=${f.store}`, "cat-file", "blob", `${shared.snapshot.tree}:modes`);
  expect(JSON.parse(listed).map(([path]) => path)).toEqual(["", "secret"]);
  const changed = async (paths) =>
    (await f.snapshots.changes(own.snapshot, shared.snapshot, { paths })).map(({ path }) => path);
  expect([await changed([]), await changed(["b"])]).toEqual([["a", "b", "tool"], ["b"]]);
  for (const { snapshot, state } of [own, shared]) {
    await f.restore(snapshot);
    expect(f.state()).toEqual(state);
  }
});
