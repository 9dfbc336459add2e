import { copyFileSync } from "node:fs";
import { getEncoding } from "js-tiktoken";
import { expect, it } from "vitest";
import { builtCommand } from "../support/built.js";
import { outcomeOf, Sandbox } from "../support/sandbox.js";
import { connect } from "./connect.js";

it("offers at most 13 tools in 3,000 tokens, with the destructive ones marked", async () => {
  const { tools } = await (await connect(new Sandbox())).client.listTools();
  expect(tools.length).toBeLessThanOrEqual(13);
  expect(getEncoding("cl100k_base").encode(JSON.stringify(tools)).length).toBeLessThanOrEqual(3000);
  expect(tools.filter(({ annotations }) => annotations?.destructiveHint).map(({ name }) => name)).toEqual([
    "delete_data",
    "tasks",
    "checkpoints",
    "knowledge",
  ]);
});

it("answers Session Weaver's seven tools, and can take a deletion back", async () => {
  const { call } = await connect(new Sandbox());
  const project = "project";
  await call("save_context", {
    project,
    module: "auth",
    moduleUpdate: { summary: "Sign-in", addTodos: ["Add OAuth", "Add 2FA"] },
  });
  const saved = await call("save_context", {
    project,
    moduleUpdate: {
      removeTodos: ["Add OAuth"],
      addDecision: { description: "Use JWT", reason: "Stateless" },
    },
    session: { note: "OAuth works now.", codeState: { modifiedFiles: ["auth/oauth.ts"] } },
    newPitfall: { problem: "Tokens expire early", solution: "Allow for clock skew", tags: ["jwt"] },
  });
  expect(await call("load_context", { project, module: "auth", sessionsLimit: 1 })).toMatch(
    /Add 2FA.*Use JWT.*clock skew.*OAuth works now/s,
  );
  expect((await call("list_modules")).items).toMatchObject([{ name: project }]);
  expect((await call("list_modules", { project })).items).toMatchObject([{ id: "auth", todos: ["Add 2FA"] }]);
  expect((await call("list_pitfalls", { project, module: "auth", tag: "jwt" })).total).toBe(1);

  const { handoffId, markdown } = await call("export_handoff", { project });
  expect((await call("import_handoff", { handoffId })).text).toContain("OAuth works now.");
  expect((await call("import_handoff", { markdown })).text).toContain("OAuth works now.");

  await call("delete_data", { project, type: "pitfall", id: saved.pitfall });
  expect((await call("delete_data", { project, type: "project" })).total).toBe(2);
  expect(await call("load_context", { project })).not.toContain("## Module");
  expect((await call("delete_data", { project, type: "project", undo: true })).total).toBe(2);
  expect((await call("list_pitfalls", { project })).total).toBe(0);
  await call("delete_data", { project, type: "pitfall", id: saved.pitfall, undo: true });
  expect((await call("list_pitfalls", { project })).total).toBe(1);
});

it("drives tasks, sharing, decisions, knowledge and search, with the commands' error codes", async () => {
  const box = new Sandbox();
  const { call } = await connect(box);
  await call("tasks", { action: "add", id: "api", title: "Build the API", parent: null });
  await call("tasks", { action: "add", id: "ship", title: "Ship it", dependsOn: ["api"] });
  await expect(call("tasks", { action: "claim", id: "ship" })).rejects.toMatchObject({
    code: "TASK_BLOCKED",
  });
  await expect(call("tasks", { action: "done" })).rejects.toMatchObject({ code: "BAD_INPUT" });
  await expect(call("tasks", { action: "list", colour: "red" })).rejects.toMatchObject({ code: "BAD_INPUT" });

  await call("tasks", { action: "claim", lease: "1ms" });
  await box.json(["tasks", "claim", "api"], { agent: "agent-b" });
  for (const action of ["done", "renew", "release", "assign", "reopen"]) {
    await expect(call("tasks", { action, id: "api" })).rejects.toMatchObject({ code: "CLAIM_LOST" });
  }
  await box.json(["share", "send", "agent-a", "I took it over"], { agent: "agent-b" });
  expect((await call("share", { action: "inbox" })).items).toMatchObject([{ text: "I took it over" }]);
  expect(await call("share", { action: "ack", all: true })).toEqual({ acknowledged: 1 });

  const { id } = await call("decisions", {
    action: "log",
    topic: "money",
    decision: "Round half-even",
    reasoning: "The ledger does",
  });
  await call("knowledge", { action: "set", topic: "invoices", text: "Invoices are rounded at export." });
  expect(await call("knowledge", { action: "get", topic: "invoices" })).toMatchObject({
    body: "Invoices are rounded at export.",
  });
  expect(
    (await call("search", { query: "rounding" })).items.map((hit: { id: string }) => hit.id).sort(),
  ).toEqual([id, "invoices"]);
});

it("keeps every result short, and pages the rest", async () => {
  const box = new Sandbox();
  const body = "部署之前先清理缓存。".repeat(200);
  box.write(
    "plan.yaml",
    JSON.stringify({
      tasks: Array.from({ length: 500 }, (_, n) => ({
        id: `t${n}`,
        title: body.slice(0, 400),
        body,
        after: n % 2 ? "gone" : [],
      })),
    }),
  );
  await box.batch([
    ["tasks", "apply", "plan.yaml"],
    ["knowledge", "set", "long", body.repeat(20)],
  ]);
  const { call, raw } = await connect(box);
  const reads = [
    ["load_context"],
    ["search", { query: "缓存" }],
    ["knowledge", { action: "get", topic: "long" }],
    ["share", { action: "feed" }],
    ...["next", "list", "status"].map((action) => ["tasks", { action, limit: 0 }]),
  ];
  for (const [name, input] of reads as [string, Record<string, unknown>?][]) {
    expect((await raw(name, input)).text.length).toBeLessThanOrEqual(12_000);
  }
  const first = await call("tasks", { action: "list" });
  expect(first).toMatchObject({ total: 500, nextOffset: 20 });
  expect((await call("tasks", { action: "list", offset: first.nextOffset })).items[0].id).toBe("t20");
});

it("works in the client's root, or the workspace named, and says which", async () => {
  const box = new Sandbox();
  box.repository();
  box.git(["worktree", "add", "../feature"]);
  box.write("../feature/new.txt", "");
  const { call } = await connect(box, { roots: () => [box.path("../feature")], cwd: box.home });
  expect(await call("checkpoints", { action: "save" })).toMatchObject({
    workspace: box.path("../feature"),
    fileCount: 2,
  });
  expect(await call("checkpoints", { action: "save", workspace: "../project" })).toMatchObject({
    workspace: box.project,
    fileCount: 1,
  });
  box.write("../feature/new.txt", "changed");
  expect((await call("checkpoints", { action: "restore", id: "latest" })).files.written).toEqual(["new.txt"]);
});

it("keeps every write that it acknowledged when it is killed in a burst", async () => {
  const box = new Sandbox();
  const { call, transport } = await connect(box);
  const acknowledged: string[] = [];
  const alongside = box.batch(Array.from({ length: 20 }, (_, n) => ["knowledge", "set", "log", `cli-${n}.`]));
  const burst = Array.from({ length: 40 }, async (_, n) => {
    await (n % 2
      ? call("tasks", { action: "add", title: `mcp-${n}.` })
      : call("knowledge", { action: "set", topic: "log", text: `mcp-${n}.` }));
    if (acknowledged.push(`mcp-${n}.`) === 25) process.kill(transport.pid as number, "SIGKILL");
  });
  await Promise.allSettled([...burst, alongside]);
  const stored = JSON.stringify(
    await box.batch([
      ["tasks", "list"],
      ["knowledge", "get", "log"],
    ]),
  );
  expect(acknowledged.length).toBeGreaterThanOrEqual(25);
  for (const text of [...acknowledged, "cli-0.", "cli-19."]) expect(stored).toContain(text);
});

it("prints only JSON-RPC, answers what it was asked, exits when its input ends, and is the same agent as its shell and hooks", async () => {
  const box = new Sandbox();
  await box.json(["tasks", "add", "api", "Build the API", "--files", "api/**"]);
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "tasks", arguments: { action: "claim" } } },
  ];
  box.write(
    "../calls",
    messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""),
  );
  box.write(
    "../edit",
    JSON.stringify({ tool_name: "apply_patch", tool_input: { command: "*** Add File: api/a.ts" } }),
  );
  const yd = `"${process.execPath}" "${builtCommand("yd")}"`;
  // Like Codex, this stand-in gives a marker only to its shell commands.
  copyFileSync("/bin/sh", box.path("../codex"));
  const script = `YD_DEBUG=1 ${yd} mcp --platform codex < ../calls; ${yd} hook codex PreToolUse < ../edit; CODEX_CI=1 ${yd} tasks done api --json; true`;
  const { stdout } = await outcomeOf(box.spawn(box.path("../codex"), ["-c", script]));
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { jsonrpc: "2.0", id: 1 },
    { jsonrpc: "2.0", id: 2 },
    { status: "done", finishedBy: expect.stringMatching(/^codex-\d+/) },
  ]);
});

it("prefers the root that it was started in, and takes a root that comes late", async () => {
  const box = new Sandbox();
  box.write("../other/a.txt", "");
  const workspaceOf = async ({ call }: Awaited<ReturnType<typeof connect>>) =>
    (await call("checkpoints", { action: "list" })).workspace;
  const several = await connect(box, { roots: () => [box.path("../other"), box.project] });
  expect(await workspaceOf(several)).toBe(box.project);

  let answer = (_: string[]) => {};
  const slow = await connect(box, {
    roots: () =>
      new Promise((resolve) => {
        answer = resolve;
      }),
  });
  expect(await workspaceOf(slow)).toBe(box.project);
  answer([box.path("../other")]);
  await expect.poll(() => workspaceOf(slow), { timeout: 60_000 }).toBe(box.path("../other"));
});
