import { existsSync, lstatSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { extname, join } from "node:path";
import { expect, it } from "vitest";
import { outcomeOf, Sandbox } from "../support/sandbox.js";
import { snapshot } from "./files.js";

const ALL =
  `claude-code claude-desktop codex gemini-cli cursor copilot antigravity windsurf devin cline roo-code amp
  continue aider openhands amazon-q kiro opencode openclaw tabnine supermaven bolt`.split(/\s+/);

const EXISTING = {
  ".json":
    '{\r\n\t// mine\r\n\t"mcpServers": { "db": { "command": "db" } },\r\n\t"hooks": { "Stop": [] } // last\r\n}',
  ".toml":
    "# mine\nmodel = 'x'\n\n[mcp_servers.db]\ncommand = 'db'\n\n[sandbox_workspace_write]\nwritable_roots = ['/data']\n",
  ".yml": "# mine\nread: STYLE.md\n",
  ".md": "\uFEFF# Rules\r\n\r\nUse tabs.",
  ".mdc": "---\nalwaysApply: true\n---\nUse tabs.\n",
};
const JSON5 = "{ agents: { name: 'claw' }, // mine\n}\n";

it.each([
  ["project", "existing", []],
  ["project", "no", []],
  ["global", "existing", ["--global"]],
  ["global", "no", ["--global"]],
])(
  "leaves every byte as it began, for all platforms in %s scope with %s settings",
  async (_, settings, scope) => {
    const box = new Sandbox();
    const install = ["install", ...ALL, ...scope];
    const planned = (await box.json([...install, "--dry-run"])).changes.map(({ id }) => id);
    if (settings === "existing")
      for (const file of planned)
        box.write(file, file.endsWith("openclaw.json") ? JSON5 : EXISTING[extname(file)]);
    const before = snapshot(box.root);

    const [dry, first, second] = await box.batch([[...install, "--dry-run"], install, install]);
    expect(first).toEqual({ ...dry, dryRun: false, problems: [] });
    expect(first.platforms).toHaveLength(22);
    expect(second.changes).toEqual([]);
    const changed = Object.entries(snapshot(box.root)).filter(
      ([path, now]) => now !== "folder" && now !== before[path],
    );
    expect(changed.map(([path]) => path).sort()).toEqual(
      [...planned, join(box.home, ".claude/memory/setup/installed.json")].sort(),
    );

    await box.batch(ALL.map((id) => ["uninstall", id, ...scope]));
    expect(snapshot(box.root)).toEqual(before);
  },
);

it("detects platforms, but does not take its own memory for Claude Code, and keeps that memory", async () => {
  const box = new Sandbox();
  box.env.PATH = "";
  box.write(join(box.home, ".codex/config.toml"), "");
  const [, report, , entry] = await box.batch([
    ["knowledge", "set", "db", "Postgres"],
    ["install"],
    ["uninstall"],
    ["knowledge", "get", "db"],
  ]);
  expect(report.platforms.map(({ id }) => id)).toEqual(["codex"]);
  expect(entry.body).toBe("Postgres");
});

it("keeps a shared block until its last platform goes", async () => {
  const box = new Sandbox();
  await box.batch([
    ["install", "codex", "amp"],
    ["uninstall", "codex"],
  ]);
  expect(box.read("AGENTS.md")).toContain("agent-context wrap");
  expect(existsSync(box.path(".codex"))).toBe(false);
});

it("reports where a file is broken, leaves it alone and sets up the others", async () => {
  const box = new Sandbox();
  box.write(".mcp.json", '{\n  "mcpServers": {');
  box.write(".claude/settings.json", "\n");
  const { status, stderr } = await box.run(["install", "claude-code"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/\.mcp\.json.*\(2:\d+\)/);
  expect(box.read(".mcp.json")).toBe('{\n  "mcpServers": {');
  expect(JSON.parse(box.read(".claude/settings.json")).hooks).toHaveProperty("SessionStart");
  await box.json(["uninstall"]);
  expect(box.read(".claude/settings.json")).toBe("\n");
});

it("adds one block to a file with two names, and keeps the link", async () => {
  const box = new Sandbox();
  box.write("AGENTS.md", "Rules\n");
  symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
  await box.json(["install", "claude-code", "codex"]);
  expect(lstatSync(box.path("CLAUDE.md")).isSymbolicLink()).toBe(true);
  expect(box.read("AGENTS.md").match(/## Shared memory/g)).toHaveLength(1);
});

it("follows a link out of the project only with consent", async () => {
  const box = new Sandbox();
  const outside = box.write("../outside.md", "Mine\n");
  symlinkSync(outside, box.path("CLAUDE.md"));
  expect((await box.run(["install", "claude-code"])).stderr).toContain("--follow-links");
  expect(box.read(outside)).toBe("Mine\n");
  await box.json(["install", "claude-code", "--follow-links"]);
  expect(box.read(outside)).toContain("Shared memory");
  await box.json(["uninstall"]);
  expect(box.read(outside)).toBe("Mine\n");
});

it("keeps a password in one private file outside the project", async () => {
  const box = new Sandbox();
  const env = {
    YD_DATABASE_URL: "postgres://agent:hunter2@db.invalid/memory",
    YD_PROJECT: "shed",
    YD_MEMORY: box.path("../memory"),
  };
  const report = await box.json(["install", "claude-code"], { env });
  const settings = JSON.parse(box.read(".mcp.json")).mcpServers.yardmaster.args.at(-1);
  expect(JSON.parse(box.read(settings))).toMatchObject(env);
  expect(statSync(settings).mode & 0o077).toBe(0);
  expect(JSON.stringify([report, snapshot(box.project)])).not.toContain("hunter2");
  await box.json(["uninstall"]);
  expect(snapshot(box.home)).toEqual({});
});

it("writes a hook that reaches the same memory with no variables, from an awkward home", async () => {
  const box = new Sandbox();
  const home = join(box.root, "Test User's $HOME", "工具");
  const env = { HOME: home, YD_MEMORY: join(home, "store") };
  await box.batch(
    [
      ["tasks", "add", "t1", "Paint the shed"],
      ["install", "claude-code"],
    ],
    { env },
  );
  const [{ command }] = JSON.parse(box.read(".claude/settings.json")).hooks.SessionStart[0].hooks;
  const hook = box.spawn("/bin/sh", ["-c", command], {
    env: { HOME: home, PATH: "", YD_MEMORY: undefined, YD_PROJECT: undefined, YD_DATABASE_URL: undefined },
  });
  hook.stdin.end(JSON.stringify({ session_id: "s1", cwd: box.project, source: "startup" }));
  expect((await outcomeOf(hook)).stdout).toContain("Paint the shed");
});

it("finds its entries by name in a checkout that was moved", async () => {
  const box = new Sandbox();
  box.write("old/AGENTS.md", "Rules\n");
  await box.json(["install", "codex", "cursor"], { cwd: "old", env: { YD_MEMORY: box.path("old/memory") } });
  renameSync(box.path("old"), box.path("new"));
  await box.json(["uninstall"], { cwd: "new" });
  rmSync(box.path("new/memory"), { recursive: true, force: true });
  const files = Object.entries(snapshot(box.path("new"))).filter(([, content]) => content !== "folder");
  expect(files.map(([path]) => box.read(path))).toEqual(["Rules\n"]);
});

it("loses no record when several projects install at once", async () => {
  const box = new Sandbox();
  const folders = ["a", "b", "c"];
  for (const folder of folders) box.write(`${folder}/.mcp.json`, "{ }");
  const before = snapshot(box.project);
  await Promise.all(folders.map((cwd) => box.json(["install", "claude-code"], { cwd })));
  await Promise.all(folders.map((cwd) => box.json(["uninstall"], { cwd })));
  expect(snapshot(box.project)).toEqual(before);
});
