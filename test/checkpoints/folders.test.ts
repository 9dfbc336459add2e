import { existsSync, readdirSync, statSync, truncateSync } from "node:fs";
import { parse } from "node:path";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("works in a folder that is no git repository, and previews what it would remove", async () => {
  const box = new Sandbox();
  box.write("notes.txt", "saved\n");
  await box.json(["checkpoint", "save"]);
  box.write("notes.txt", "changed \t\r\n");
  box.write("output.txt", "small");
  truncateSync(box.write("huge.bin", ""), 101 * 2 ** 20);

  expect((await box.run(["checkpoint", "diff", "latest", "notes.txt"])).stdout).toContain(
    "-saved\n+changed \t\r\n",
  );
  expect((await box.run(["checkpoint", "save", "later"])).stdout).toContain("huge.bin: over 100 MiB");
  const [, { id }] = (await box.json(["checkpoint", "list"])).items;
  expect((await box.run(["checkpoint", "restore", id, "--dry-run"])).stdout).toContain("remove output.txt");
  expect(existsSync(box.path("output.txt"))).toBe(true);

  await box.json(["checkpoint", "restore", id]);
  expect(readdirSync(box.project).sort()).toEqual(["huge.bin", "notes.txt"]);
  expect(statSync(box.path("huge.bin")).size).toBe(101 * 2 ** 20);
  await box.json(["checkpoint", "undo"]);
  expect(box.read("output.txt")).toBe("small");
});

it("takes paths from the current folder", async () => {
  const box = new Sandbox();
  box.repository({ "x.ts": "saved", "ui/x.ts": "saved" });
  await box.json(["checkpoint", "save"]);
  for (const path of ["x.ts", "ui/x.ts"]) box.write(path, "changed");
  await box.json(["checkpoint", "restore", "latest", "x.ts"], { cwd: "ui" });
  expect([box.read("x.ts"), box.read("ui/x.ts")]).toEqual(["changed", "saved"]);
});

it("refuses the home folder and the root, and stores nothing", async () => {
  const box = new Sandbox();
  const home = await box.run(["checkpoint", "save"], { cwd: box.home });
  expect(home).toMatchObject({ status: 2, stderr: expect.stringContaining("home folder") });
  // A diff of an unknown checkpoint reads no file, should the refusal ever fail.
  const root = await box.run(["checkpoint", "diff", "latest"], {
    env: { YD_WORKSPACE: parse(box.root).root },
  });
  expect(root).toMatchObject({ status: 2, stderr: expect.stringContaining("root folder") });
  expect(readdirSync(box.home)).toEqual([]);
});
