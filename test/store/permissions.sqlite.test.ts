import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { type Outcome, Sandbox } from "../support/sandbox.js";
import { ordinaryUser } from "./ordinary-user.js";

const makeReadOnly = (path: string) => execFileSync("chmod", ["-R", "a-w", path]);
const stores = (box: Sandbox) =>
  readdirSync(box.root, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith("yardmaster.db"),
  );

function expectToName(folder: string, { status, json }: Outcome) {
  expect([status, json.error?.code]).toEqual([1, "FOLDER_UNWRITABLE"]);
  expect(json.error.message).toContain(folder);
}

describe.skipIf(process.platform === "win32")("for a user whom permissions bind", () => {
  it.each(["500", "000"])("a memory folder of mode %s is named, never shown as empty", async (mode) => {
    const box = new Sandbox();
    const folder = join(box.home, "memory");
    box.env.YD_MEMORY = folder;
    const run = ordinaryUser(box);
    await run(["tasks", "add", "t1", "Keep me"]);

    chmodSync(folder, mode);
    expectToName(folder, await run(["tasks", "list", "--json"]));
    expectToName(folder, await run(["tasks", "search", "keep", "--json"]));
    expectToName(folder, await run(["tasks", "add", "Another", "--json"]));
    chmodSync(folder, 0o700);
    expect((await run(["tasks", "list", "--quiet"])).stdout).toBe("t1\n");
  });

  it("a read-only .git is no obstacle, and a read-only home starts no second store", async () => {
    const box = new Sandbox();
    box.repository();
    box.git(["worktree", "add", "../tree"]);
    const run = ordinaryUser(box);
    makeReadOnly(box.path(".git"));
    await run(["tasks", "add", "t1", "One"]);
    expect((await run(["tasks", "claim", "--quiet"], { cwd: "../tree" })).stdout).toBe("t1\n");

    makeReadOnly(box.home);
    for (const cwd of [".", "../tree"])
      expectToName(
        join(box.home, ".claude/memory/projects/project-"),
        await run(["tasks", "claim", "--json"], { cwd }),
      );
    expect(stores(box)).toHaveLength(1);
  });

  it("a home in which no memory can be made is named", async () => {
    const box = new Sandbox();
    const run = ordinaryUser(box);
    makeReadOnly(box.home);
    expectToName(box.home, await run(["tasks", "add", "One", "--json"]));
    expect(stores(box)).toEqual([]);
  });

  it("another project's unreadable memory is no obstacle", async () => {
    const box = new Sandbox();
    await box.json(["tasks", "add", "Theirs", "--project", "other"]);
    const run = ordinaryUser(box);
    const projects = join(box.home, ".claude/memory/projects");
    chmodSync(join(projects, readdirSync(projects)[0]), 0);
    expect(await run(["tasks", "add", "Mine"])).toMatchObject({ status: 0, stderr: "" });
  });
});
