import { execFileSync } from "node:child_process";
import { cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { normaliseOrigin } from "./lineage.js";
import type { OpenOptions } from "./types.js";

/** A scene in which each memory is found from a folder, as it is by default. */
class Disk extends Scene {
  path(place: string) {
    return join(this.root, place);
  }

  git(place: string, ...words: string[]) {
    const env = { PATH: process.env.PATH, HOME: this.home };
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    execFileSync("git", [...identity, ...words], { cwd: this.folder(place), env, stdio: "pipe" });
  }

  repository(place: string, message = place) {
    this.git(place, "init");
    this.git(place, "commit", "--allow-empty", "-m", message);
  }

  at(place: string, options: OpenOptions = {}) {
    return this.open({ cwd: this.folder(place), ...options, env: { YD_MEMORY: undefined, ...options.env } });
  }

  async add(place: string, id: string, options?: OpenOptions) {
    const memory = await this.at(place, options);
    await memory.tasks.add({ id, title: id });
    await memory.close();
    return memory.location;
  }

  async ids(place: string, options?: OpenOptions) {
    const { items } = await (await this.at(place, options)).tasks.list({});
    return items.map(({ id }) => id);
  }
}

describe("a project", () => {
  it("takes in its subfolders and worktrees, but not a namesake", async () => {
    const disk = new Disk();
    disk.repository("one/api");
    disk.repository("two/api");
    disk.git("one/api", "worktree", "add", disk.path("trees/api"));
    await disk.add("trees/api", "t1");

    expect(await disk.ids("one/api")).toEqual(["t1"]);
    expect(await disk.ids("one/api/src/deep")).toEqual(["t1"]);
    expect(await disk.ids("two/api")).toEqual([]);
  });

  it("is shared by the worktrees of a bare repository", async () => {
    const disk = new Disk();
    disk.repository("source");
    disk.git(".", "clone", "--bare", "source", "api.git");
    for (const tree of ["left", "right"]) disk.git("api.git", "worktree", "add", disk.path(tree));
    expect(await disk.add("left", "t1")).toMatchObject({ project: "api" });
    await (await disk.at("left", { agent: "agent-a" })).tasks.claim({ id: "t1" });
    expect(await (await disk.at("right")).tasks.show("t1")).toMatchObject({ assignee: "agent-a" });
  });

  it("keeps its memory when renamed, even if a stranger takes its place first", async () => {
    const disk = new Disk();
    disk.repository("api");
    await disk.add("api", "t1");
    renameSync(disk.path("api"), disk.path("renamed"));
    disk.repository("api", "Unrelated");

    expect(await disk.ids("api")).toEqual([]);
    expect(await disk.ids("renamed")).toEqual(["t1"]);
    expect(await disk.ids("api")).toEqual([]);
  });

  it("keeps its memory when moved by copying, but lends it to no copy", async () => {
    const disk = new Disk();
    disk.repository("api");
    await disk.add("api", "t1");
    for (const copy of ["copy", "moved"]) cpSync(disk.path("api"), disk.path(copy), { recursive: true });
    expect(await disk.ids("copy")).toEqual([]);
    rmSync(disk.path("api"), { recursive: true });
    expect(await disk.ids("moved")).toEqual(["t1"]);
  });

  it("keeps its memory when it becomes a repository", async () => {
    const disk = new Disk();
    await disk.add("api", "t1");
    disk.repository("api");
    expect(await disk.ids("api/src")).toEqual(["t1"]);
  });

  it("gets no second memory from a worktree that has lost its repository", async () => {
    const disk = new Disk();
    disk.repository("api");
    disk.git("api", "worktree", "add", disk.path("tree"));
    renameSync(disk.path("api"), disk.path("renamed"));
    await expect(disk.ids("tree")).rejects.toMatchObject({
      hint: expect.stringContaining("git worktree repair"),
    });
  });

  it.each(["{", "null"])(
    "is stopped by a record of its own that reads %j, but not by another's",
    async (record) => {
      const disk = new Disk();
      const file = join((await disk.add("api", "t1")).folder, "project.json");
      writeFileSync(file, record);
      await expect(disk.ids("api")).rejects.toMatchObject({ message: expect.stringContaining(file) });
      expect(await disk.ids("web")).toEqual([]);
    },
  );
});

describe("a checked-in .ai-memory", () => {
  it("serves every worktree from the main checkout", async () => {
    const disk = new Disk();
    disk.repository("api");
    writeFileSync(join(disk.folder("api/.ai-memory"), "config.yaml"), "");
    await disk.add("api", "t1");
    disk.git("api", "add", "-A");
    disk.git("api", "commit", "-m", "Track the memory folder");
    disk.git("api", "worktree", "add", disk.path("tree"));

    expect(await disk.add("tree", "t2")).toMatchObject({ folder: disk.path("api/.ai-memory") });
    expect(await disk.ids("api")).toEqual(["t1", "t2"]);
  });

  it("does not displace a memory that is in use", async () => {
    const disk = new Disk();
    await disk.add("api", "t1");
    disk.folder("api/.ai-memory");
    expect(await disk.ids("api")).toEqual(["t1"]);
  });
});

describe("choosing a memory", () => {
  it("shares YD_MEMORY among all who name it", async () => {
    const disk = new Disk();
    await disk.add("api", "t1", { env: { YD_MEMORY: "~/shared" } });
    expect(await disk.ids("web", { env: { YD_MEMORY: "../home/shared" } })).toEqual(["t1"]);
  });

  it("finds a project by name, and refuses a mistyped or ambiguous one", async () => {
    const disk = new Disk();
    const { folder } = await disk.add("one/billing", "t1");
    expect(await disk.ids("web", { project: "billing" })).toEqual(["t1"]);
    await expect(disk.ids("web", { project: "biling" })).rejects.toMatchObject({
      code: "NOT_FOUND",
      hint: expect.stringContaining("billing"),
    });

    await disk.add("two/billing", "t2");
    await expect(disk.ids("web", { project: "billing" })).rejects.toMatchObject({ code: "BAD_INPUT" });
    expect(await disk.ids("web", { project: basename(folder) })).toEqual(["t1"]);
  });

  it("never lets a project's name lead out of the projects folder", async () => {
    const disk = new Disk();
    const { folder } = await disk.add("api", "t1", { project: "../../outside" });
    expect(folder).toBe(join(disk.home, ".claude/memory/projects", basename(folder)));
  });
});

describe("the caller", () => {
  it("is the option, else YD_AGENT, else the workspace's operator", async () => {
    const disk = new Disk();
    disk.repository("api");
    const caller = async (place: string, options?: OpenOptions) => (await disk.at(place, options)).caller;
    const env = { YD_AGENT: "agent-b" };

    expect(await caller("api", { agent: "agent-a", env })).toEqual({ name: "agent-a", source: "named" });
    expect(await caller("api", { env })).toEqual({ name: "agent-b", source: "named" });
    expect(await caller("api/src")).toEqual({ ...(await caller("api")), source: "operator" });
    expect(await caller("two/api")).not.toEqual(await caller("api"));
  });
});

it.each([
  "git@example.com:Team/api.git",
  "https://user:pass@example.com/team/api/",
  "ssh://git@example.com:22/team/api",
])("knows the origin %s by its host and path alone", (url) => {
  expect(normaliseOrigin(url)).toBe("example.com/team/api");
});
