import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterAll, expect, it } from "vitest";
import { findProgram } from "./find-program.js";

const root = mkdtempSync(join(tmpdir(), "programs-"));
const at = (path: string) => join(root, path);
for (const file of ["npm/agent", "npm/agent.cmd", "git/git.exe", "project/git.exe", "project/work.cmd"]) {
  mkdirSync(dirname(at(file)), { recursive: true });
  writeFileSync(at(file), "");
}
afterAll(() => rmSync(root, { recursive: true }));

const windows = { os: "win32", env: { Path: `${at("gone")};${at("npm")};"${at("git")}"` } } as const;

it("finds on Windows the .cmd file that npm installs, and not the shell script beside it", () => {
  expect(findProgram("agent", windows)).toBe(at("npm/agent.cmd"));
  expect(findProgram("agent.cmd", windows)).toBe(at("npm/agent.cmd"));
  expect(findProgram("agent", { ...windows, env: { ...windows.env, PATHEXT: ".EXE" } })).toBeUndefined();
});

it("finds a project's own programs only when given its folder", () => {
  const env = { Path: `${relative(".", at("project"))};${windows.env.Path}` };
  expect(findProgram("git.exe", { ...windows, env })).toBe(at("git/git.exe"));
  expect(findProgram("./work", { ...windows, cwd: at("project") })).toBe(at("project/work.cmd"));
  expect(findProgram("./agent", { ...windows, cwd: at("project") })).toBeUndefined();
});

it("adds no ending on other systems, and takes no folder for a program", () => {
  const linux = { os: "linux", env: { PATH: `${root}:${at("git")}:${at("npm")}` } } as const;
  expect(findProgram("agent", linux)).toBe(at("npm/agent"));
  expect(findProgram("git", linux)).toBeUndefined();
});
