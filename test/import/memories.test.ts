import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { openMemory } from "../../packages/memory-core/src/index.js";
import { onPostgres, Sandbox } from "../support/sandbox.js";

const SESSION_WRAP = {
  "tasks/tasks.json": JSON.stringify({
    tasks: {
      "the schema": {
        description: "Draw the schema",
        status: "pending",
        depends_on: [""],
        assigned_to: "unknown",
      },
      form: { description: "Build the form", status: "pending", depends_on: ["the schema"] },
      stray: { status: "done" },
    },
  }),
  "decisions/2025-03-09-queue.md":
    "\n## [09:30] CURSOR\n\n**Decision:** poll\n\n**Reasoning:** no broker\n\n**Trade-offs:**\n- (none documented yet)\n",
  "knowledge/style.md": "---\ntopic: style\n---\n\n# style\n\nTabs in makefiles.\n",
  "feedback_reviews.md": "---\nname: reviews\ntype: feedback\n---\n\nKeep them short.\n",
  "agents/agent-a-state.md": "form half built\r\n",
  "session_20250309_wrap.md": "# Wrap\n\n## Summary\nChose polling.\n",
};

const WEAVER = {
  project: "project",
  modules: {
    billing: {
      name: "billing",
      status: "paused",
      summary: "Takes payments.",
      todos: ["Retry webhooks"],
      techStack: ["Go", "Redis"],
      decisions: [{ description: "Store cents", reason: "floats round" }],
    },
  },
  sessions: [
    { note: "Wired refunds", timestamp: "2025-03-09T10:00:00Z", codeState: { modifiedFiles: ["pay.go"] } },
  ],
  pitfalls: [{ problem: "Webhooks repeat", solution: "Key on the event id", severity: "high" }],
};

function sandboxWith(files, folder = "old") {
  const box = new Sandbox();
  for (const [path, text] of Object.entries(files)) box.write(join(folder, path), text);
  return box;
}

async function conversationsIn(box, { env = {} } = {}) {
  const memory = await openMemory({ cwd: box.project, env: box.environment(env) });
  return (await memory.conversations.list().finally(() => memory.close())).items;
}

const ids = ({ items }) => items.map(({ id }) => id).sort();

describe("a session-wrap folder", () => {
  async function expectEverythingOnce(box, options) {
    const [tasks, next, decisions, knowledge, share] = await box.batch(
      [
        ["tasks", "list", "--all"],
        ["tasks", "next"],
        ["decision", "list"],
        ["knowledge", "list"],
        ["share", "read", "agent-a"],
      ],
      options,
    );
    expect(ids(tasks)).toEqual(["form", "stray", "the-schema"]);
    expect(next.items).toMatchObject([{ id: "the-schema", assignee: null }]);
    expect(decisions.items).toMatchObject([
      { topic: "queue", decision: "poll", reasoning: "no broker", agent: "cursor" },
    ]);
    expect(ids(knowledge)).toEqual(["reviews", "style"]);
    expect(share.content).toBe("form half built\r\n");
    expect(await conversationsIn(box, options)).toMatchObject([
      { id: "wrap-2025-03-09", summary: expect.stringContaining("Chose polling.") },
    ]);
  }

  it("is imported once, however often it is given", async () => {
    const box = sandboxWith(SESSION_WRAP);
    await box.json(["import", "old"]);
    await box.json(["import", "old"]);
    await expectEverythingOnce(box, {});
  });

  it("is taken in once by commands that all use it first, and an import of it adds nothing", async () => {
    const box = sandboxWith(SESSION_WRAP);
    const options = { env: { YD_MEMORY: "old" } };
    const lists = await Promise.all([1, 2, 3, 4].map(() => box.json(["tasks", "list", "--all"], options)));
    expect(lists.map(({ total }) => total)).toEqual([3, 3, 3, 3]);
    await box.json(["import", "old"], options);
    await expectEverythingOnce(box, options);
    expect((await box.json(["knowledge", "get", "style"], options)).body).toBe(
      "# style\n\nTabs in makefiles.",
    );
  });

  it("is taken in whole after the first command was killed part of the way", async () => {
    const tasks = Object.fromEntries(
      Array.from({ length: 5000 }, (_, n) => [`t${n}`, { description: "Work" }]),
    );
    const box = sandboxWith({ "tasks/tasks.json": JSON.stringify({ tasks }) });
    const options = { env: { YD_MEMORY: "old" } };
    const child = box.start(["tasks", "status"], options);
    const exit = once(child, "exit");
    while (child.exitCode === null && !existsSync(box.path("old/.yardmaster/first-use"))) await pause(2);
    child.kill("SIGKILL");
    await exit;
    expect((await box.json(["tasks", "list", "--limit", "1"], options)).total).toBe(5000);
  });

  it("names a broken file on first use, and takes everything in once it is mended", async () => {
    const box = sandboxWith({
      ...SESSION_WRAP,
      "tasks/tasks.json": '{"tasks": {\n"a": {},\n<<<<<<< HEAD\n}}',
    });
    const options = { env: { YD_MEMORY: "old" } };
    const { status, stderr } = await box.run(["tasks", "status"], options);
    expect([status, stderr]).toEqual([2, expect.stringContaining("tasks.json:3")]);
    box.write("old/tasks/tasks.json", SESSION_WRAP["tasks/tasks.json"]);
    await expectEverythingOnce(box, options);
  });

  it("keeps a report of the edges that first use left out", async () => {
    const box = sandboxWith({
      "tasks/tasks.json": '{"tasks":{"a":{"depends_on":["b"]},"b":{"depends_on":["a"]}}}',
    });
    const notice = await box.json(["knowledge", "get", "left-out-from-session-wrap"], {
      env: { YD_MEMORY: "old" },
    });
    expect(notice.body).toContain("deadlock");
  });

  it("is not seen in a folder that only has the same names", async () => {
    const box = sandboxWith({
      "tasks/tasks.json": '{"tasks":[{"id":1}]}',
      "decisions/2025-03-09-queue.md": "# Poll\n",
    });
    expect((await box.json(["tasks", "list"], { env: { YD_MEMORY: "old" } })).total).toBe(0);
  });
});

it("imports a memory folder, keeps what only its index says, and follows no link", async () => {
  const box = sandboxWith({
    "MEMORY.md":
      "# Memory Index\n- [Tone](feedback_tone.md) — be brief\n- [Gone](project_gone.md) — ship in May\n",
    "feedback_tone.md":
      "\ufeff---\r\nname: tone\r\nplatform: cursor\r\nmetadata:\r\n  type: Feedback\r\n---\r\nNo filler.\r\n",
  });
  symlinkSync(box.write("private.txt", "not a memory"), box.path("old/project_link.md"));
  const report = await box.json(["import", "old"]);
  expect(report.leftOut.map(({ id }) => id).sort()).toEqual(["project_gone.md", "project_link.md"]);
  const [list, tone, notes] = await box.batch([
    ["knowledge", "list"],
    ["knowledge", "get", "tone"],
    ["knowledge", "get", "memory-notes-old"],
  ]);
  expect(list.total).toBe(2);
  expect(tone).toMatchObject({
    type: "feedback",
    description: "be brief",
    body: "No filler.\n\n- platform: cursor",
  });
  expect(notes.body).toBe("# Memory Index\n- [Gone](project_gone.md) — ship in May");
});

it("imports context-agent's sessions as conversations, and its pending work as tasks", async () => {
  const box = sandboxWith({
    "data/sessions/session-021.md":
      "# Sessão 021 — 2025-03-09\n**Slug:** s\n\n## Tópicos\n- Cache\n\n## Decisões\n- Usar Redis\n\n## Tarefas Pendentes\n- [ ] Medir (prioridade: alta)\n\n## Arquivos Modificados\n- `a.py` — edit\n",
    "data/archive/ARCHIVE_2025.md": "# Arquivo\n\n### Sessão 001 — 2025-01-02\n  - Usar Python\n",
    "data/ACTIVE_CONTEXT.md":
      "# Contexto Ativo\n\n## Tarefas Pendentes\n### Alta Prioridade\n- [ ] Medir (desde session-021)\n\n## Decisões Recentes\n- [session-021] Usar Redis\n\n## Bloqueadores Ativos\n- Nenhum\n",
  });
  await box.json(["import", "old"]);
  const [tasks, decisions, knowledge] = await box.batch([
    ["tasks", "list"],
    ["decision", "list"],
    ["knowledge", "list"],
  ]);
  expect((await conversationsIn(box))[0]).toMatchObject({
    topics: ["Cache"],
    decisions: ["Usar Redis"],
    pending: [{ text: "Medir", priority: "high" }],
    filesModified: ["a.py"],
  });
  expect(tasks.items).toMatchObject([{ title: "Medir", priority: 1 }]);
  expect(decisions.items.map(({ decision }) => decision).sort()).toEqual(["Usar Python", "Usar Redis"]);
  expect(knowledge.total).toBe(0);
});

describe("Session Weaver", () => {
  const json = JSON.stringify(WEAVER, null, 2);

  it.each([
    ["projects/project.json", json],
    ["handoff-1.md", `# 🤖 AI 会话交接文档\n\nProse.\n\n\`\`\`json\n${json}\n\`\`\`\n`],
  ])("gives modules, decisions and pitfalls from %s", async (path, text) => {
    const box = sandboxWith({ [path]: text });
    await box.json(["import", join("old", path)]);
    const [module, decisions, pitfalls] = await box.batch([
      ["context", "module", "billing"],
      ["decision", "list"],
      ["knowledge", "pitfall"],
    ]);
    expect(module).toMatchObject({
      summary: "Takes payments.",
      status: "paused",
      todos: ["Retry webhooks"],
      techStack: ["Go", "Redis"],
    });
    expect(decisions.items).toMatchObject([
      { topic: "billing", decision: "Store cents", reasoning: "floats round" },
    ]);
    expect(pitfalls.items).toMatchObject([
      { problem: "Webhooks repeat", solution: "Key on the event id\n\n- severity: high" },
    ]);
  });

  it("does not mix several projects in one memory", async () => {
    const box = sandboxWith({
      "projects/a.json": json,
      "projects/b.json": JSON.stringify({ ...WEAVER, project: "b" }),
    });
    const { status, stderr } = await box.run(["import", "old"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("several projects")]);
  });
});

it.each(["old", ".claude/handoffs"])("lists a handoff from %s once, dated as it says", async (folder) => {
  const text =
    "# Handoff: Refunds\n\n## Session Metadata\n- Created: 2025-03-09 10:00:00\n\n## Current State Summary\nHalf done.\n";
  const box = sandboxWith({ "2025-03-09-100000-refunds.md": text }, folder);
  await box.json(["import", folder]);
  expect((await box.json(["context", "handoff", "list"])).items).toMatchObject([
    {
      id: "2025-03-09-100000-refunds",
      title: "Refunds",
      createdAt: expect.stringMatching(/^2025-03-(09|08)/),
    },
  ]);
});

it("imports an OpenClaw workspace without running its settings", async () => {
  const box = sandboxWith({
    ".memory-workflow-config": 'KEEP_DAYS="14" # two weeks\nDAILY_SUMMARY_HOUR=$(touch ran)\n',
    "MEMORY.md": "Prefers tea.\n",
    "memory/2025-03-09.md": "# 2025-03-09\n\nMoved the boiler.\n",
    "memory/2025-03-10.md": "# 2025-03-10 - 每日摘要\n\n## 📋 今日重点\n_待填充..._\n",
  });
  if (onPostgres) box.write("../memory/config.yaml", "share-with-server: user\n");
  const { leftOut } = await box.json(["import", "old"]);
  expect(leftOut).toMatchObject([{ id: "2025-03-10" }, { id: ".memory-workflow-config", line: 2 }]);
  const [settings, memory, hits] = await box.batch([
    ["knowledge", "get", "memory-workflow-settings"],
    ["knowledge", "get", "long-term-memory"],
    ["context", "search", "boiler"],
  ]);
  expect(settings.body).toBe("- KEEP_DAYS: 14");
  expect(memory).toMatchObject({ type: "user", body: "Prefers tea." });
  expect(hits.items).toMatchObject([{ kind: "daily", id: "2025-03-09" }]);
  expect(readdirSync(box.root, { recursive: true }).filter((path) => path.endsWith("ran"))).toEqual([]);
});

it.skipIf(onPostgres)(
  "lists what there is to import, but not the memory itself or other projects' files",
  async () => {
    const box = sandboxWith(
      { ".cursor/memory/user_name.md": "Sam.\n", ".ai-memory/project_goal.md": "Ship.\n" },
      ".",
    );
    box.write(join(box.home, ".claude/memory/tasks/tasks.json"), SESSION_WRAP["tasks/tasks.json"]);
    box.write(join(box.home, ".session-handoff/projects/other.json"), JSON.stringify(WEAVER));
    expect((await box.json(["import"])).items).toEqual([
      { id: box.path(".cursor/memory"), format: "memory files", scope: "project" },
      { id: join(box.home, ".claude/memory"), format: "session-wrap", scope: "user" },
    ]);
  },
);
