import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { builtCommand } from "../support/built.js";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

it("briefs under each of its names, and with no verb", async () => {
  const box = new Sandbox();
  await box.json(["tasks", "add", "api", "Build the API"]);
  for (const words of [[], ["context"], ["briefing"], ["full"], ["--budget", "300"]]) {
    expect((await box.run(words, { command: "agent-context" })).stdout).toContain(
      "- api (P2): Build the API",
    );
  }
  expect(await box.json(["context", "maintain"])).toMatchObject({ verb: "maintain" });
  expect((await box.run(["context", "brefing"])).status).toBe(2);
});

it("refuses a change to a module that it would otherwise drop", async () => {
  const box = new Sandbox();
  await box.json(["context", "module", "billing", "--summary", "Takes payments"]);
  expect((await box.run(["context", "module", "--todo", "Refunds"])).status).toBe(2);
  expect((await box.run(["context", "module", "billing", "--remove", "--done", "Refunds"])).status).toBe(2);
  expect((await box.json(["context", "module"])).items).toMatchObject([{ id: "billing", todos: [] }]);
});

it("hands each task of a run its briefing", async () => {
  const box = new Sandbox();
  await box.batch([
    ["tasks", "add", "t1", "Speed up refunds"],
    ["knowledge", "set", "refunds", "They take five days."],
  ]);
  await box.json(["tasks", "run", "--brief", "--", "sh", "-c", "cat > prompt.md"]);
  expect(box.read("prompt.md")).toMatch(/^# Task t1.*restored the memory.*five days/s);
});

it("adopts from an agent whose process has ended, and not from one that lives", async () => {
  const box = new Sandbox();
  await box.batch([["tasks", "add", "api", "Build the API"]]);
  const script = `CLAUDE_PID=$$ "${process.execPath}" "${builtCommand("yd")}" tasks claim --quiet; read -r _`;
  const agent = box.spawn("sh", ["-c", script]);
  await once(agent.stdout, "data");
  const resume = async () => (await box.json(["context", "resume"], { agent: "next" })).adopted.claims;
  expect(await resume()).toEqual([]);
  agent.stdin.end();
  await outcomeOf(agent);
  expect(await resume()).toEqual(["api"]);
});

it("lists each project with its next step", async () => {
  const box = new Sandbox();
  box.write("../other/file", "");
  await box.json(["tasks", "add", "here", "Work here"]);
  await box.json(["tasks", "add", "there", "Work there"], { cwd: "../other" });
  expect((await box.json(["context", "projects"])).items).toMatchObject([
    { id: "other", nextStep: "there: Work there", current: false },
    { id: "project", nextStep: "here: Work here", current: true },
  ]);
});

it("moves the whole memory into the checkout, with only its knowledge open to git", async () => {
  const box = new Sandbox();
  box.repository();
  await box.batch([
    ["tasks", "add", "api", "Build the API"],
    ["knowledge", "set", "ports", "8080"],
    ["context", "save", "--summary", "Private"],
    ["checkpoint", "save"],
  ]);
  const user = box.start(["batch"]);
  user.stdin.write('["tasks","list"]\n');
  await once(user.stdout, "data");
  expect((await box.run(["context", "init", "--local"])).status).toBe(3);
  expect((await box.json(["context", "init"])).source).toBe("default");
  user.stdin.end();
  await once(user, "close");

  expect(await box.json(["context", "init", "--local"])).toMatchObject({ folder: box.path(".ai-memory") });
  expect(readdirSync(join(box.home, ".claude/memory/projects"))).toEqual([]);
  box.write("README.md", "changed");
  const [task, entry] = await box.batch([
    ["tasks", "show", "api"],
    ["knowledge", "get", "ports"],
    ["checkpoint", "restore", "latest"],
  ]);
  expect([task.title, entry.body, entry.version, box.read("README.md")]).toEqual([
    "Build the API",
    "8080",
    1,
    "hello\n",
  ]);
  expect(box.git(["ls-files", "--others", "--exclude-standard"]).split("\n")).toEqual([
    ".ai-memory/.gitignore",
    ".ai-memory/MEMORY.md",
    ".ai-memory/project_ports.md",
  ]);
});
