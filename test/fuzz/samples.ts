import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import {
  claude,
  codex,
  gemini,
  jsonl,
} from "../../packages/formats/src/transcripts/transcripts.test-support.js";
import { mutatedBytes } from "./mutations.js";

// Small valid inputs that use most of the fields that their readers know.

export type Files = Record<string, string | Buffer>;

export function writeFiles(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function withOneMutated(files: Record<string, string>): fc.Arbitrary<Files> {
  return fc.oneof(
    ...Object.entries(files).map(([path, text]) =>
      mutatedBytes(text).map((bytes) => ({ ...files, [path]: bytes })),
    ),
  );
}

const TIME = "2031-03-01T10:00:00Z";
const pretty = (value: object) => JSON.stringify(value, null, 2);

export const MEMORY_FILE = `---
name: deploys
description: How we ship
tags: [ops, ci]
pinned: true
updated: 2031-03-01
expires: 9 March 2032
owner: agent-a
metadata:
  type: project
  module: api
---

Deploy on Tuesdays.

## History
> Updated 2031-03-01: moved
`;

export const HANDOFF = `# Handoff: Parser

## Session Metadata
- Created: 2031-03-01 10:00:00
- Author: agent-a
- Branch: main
- Commit: 0123abc

## Handoff Chain
- **Continues from**: [earlier.md](./earlier.md)

## Current State Summary
The parser in \`src/parse.ts:12\` is half done.

### Critical Files
| src/parse.ts | modified |

### Immediate Next Steps
1. Finish it
`;

export const PLAN = `tasks:
  - id: build
    title: Build
    priority: high
    labels: &labels [api, db]
    files: ["src/**/*.{ts,js}"]
    assignee: agent-a
    tasks:
      part: { title: Part, body: Some text }
  - id: ship
    title: Ship
    after: build
    labels: *labels
`;

/** The folders that `import` takes, by format. */
export const SOURCES: Record<string, Record<string, string>> = {
  Beads: {
    ".beads/issues.jsonl": jsonl([
      {
        id: "a",
        title: "One",
        status: "closed",
        priority: 1,
        labels: ["x"],
        closed_at: TIME,
        assignee: "agent-a",
      },
      {
        id: "b",
        title: "Two",
        description: "Text",
        issue_type: "bug",
        created_at: TIME,
        updated_at: TIME,
        defer_until: TIME,
        dependencies: [{ issue_id: "b", depends_on_id: "a", type: "blocks" }],
        comments: [{ text: "Seen", author: "agent-b", created_at: TIME }],
      },
      { _type: "memory", key: "db", value: "SQLite" },
    ]),
  },
  "Task Master": {
    ".taskmaster/tasks/tasks.json": pretty({
      master: {
        tasks: [
          { id: 1, title: "One", status: "done", priority: "high", updatedAt: TIME, complexity: 3 },
          { id: 2, title: "Two", dependencies: [1], details: "Text", subtasks: [{ id: 1, title: "Part" }] },
        ],
      },
      side: { tasks: [{ id: 1, title: "Aside" }] },
    }),
  },
  "Backlog.md": {
    "backlog/config.yml": 'default_status: "To Do"\nstatuses: ["To Do", "Shipped"]\n',
    "backlog/tasks/task-1 - One.md":
      "---\nid: task-1\ntitle: One\nstatus: To Do\nassignee: [@agent-a]\ncreated_date: '2031-03-01 10:00'\nlabels: [x]\ndependencies:\n  - task-2\nordinal: 1\n---\n\nText\n",
    "backlog/decisions/decision-1 - Store.md":
      "---\nid: decision-1\ntitle: Store\ndate: 2031-03-01\nstatus: accepted\n---\n## Context\nSmall\n## Decision\nSQLite\n",
  },
  "memory files": {
    "MEMORY.md": "# Index\n- [deploys](project_deploys.md) — How we ship [STALE]\nA loose line\n",
    "project_deploys.md": MEMORY_FILE,
  },
  "session-handoff": { ".claude/handoffs/2031-03-01-100000-parser.md": HANDOFF },
  "session-wrap": {
    "tasks/tasks.json": pretty({
      tasks: {
        a: { description: "One", status: "done", assigned_to: "agent-a", created_at: TIME, extra: 1 },
        b: { description: "Two", depends_on: ["a"] },
      },
    }),
    "decisions/2031-03-01-store.md": "## [09:30] AGENT\n**Decision:** SQLite\n**Reasoning:** One file\n",
    "agents/agent-a-state.md": "busy\n",
    "session_20310301_wrap.md": "---\ndate: 2031-03-01\n---\nDid the parser.\n",
  },
  "context-agent": {
    "ACTIVE_CONTEXT.md":
      "# Contexto Ativo\n## Tarefas Pendentes\n### Alta\n- [ ] Testar (desde session-001)\n## Decisões Recentes\n- [session-001] Usar SQLite\n## Projetos Ativos\n- api\n",
    "sessions/session-001.md":
      "# Sessão 001 — 2031-03-01\n## Tópicos\n- Parser\n## Decisões\n- Usar YAML\n## Tarefas Pendentes\n- Testar (prioridade: alta)\n",
  },
  "Session Weaver": {
    "projects/shop.json": pretty({
      project: "shop",
      modules: {
        auth: {
          summary: "Sign-in",
          todos: ["OAuth"],
          updatedAt: TIME,
          decisions: [{ description: "JWT", date: TIME }],
        },
      },
      sessions: [
        { note: "Done", module: "auth", timestamp: 1930000000000, codeState: { modifiedFiles: ["a.ts"] } },
      ],
      pitfalls: [{ id: "p", problem: "Hangs", solution: "Close it", tags: ["db"], extra: 1 }],
    }),
  },
  OpenClaw: {
    ".memory-workflow-config": "KEEP_DAYS=30\nexport MODE='daily'\n",
    "memory/2031-03-01.md": "# Notes\nDid the parser.\n",
    "memory/2031-03-01-parser.md": "Talked about the parser.\n",
  },
};

const stamped = (records: object[]) => jsonl(records.map((record) => ({ timestamp: TIME, ...record })));

export const TRANSCRIPTS = {
  "Claude Code": stamped([
    claude.user("Build it"),
    ...claude.tool("1", "Bash", { command: "make" }, "error: no rule", true),
    ...claude.tool("2", "Edit", { file_path: "/app/a.ts" }),
    ...claude.tool("3", "TodoWrite", { todos: [{ content: "Test", status: "pending" }] }),
    claude.says("I fixed the build of the parser."),
  ]),
  Codex: stamped([
    codex.meta({ git: { branch: "main" } }),
    codex.event("user_message", { message: "Build it" }),
    ...codex.tool("1", "shell", { command: ["sh", "-c", "make"] }, "Exit code: 1\nfailed"),
    ...codex.tool("2", "apply_patch", "*** Add File: a.ts", "Success"),
    codex.event("exec_command_end", { call_id: "3", command: ["make"], exit_code: 1, stderr: "failed" }),
    codex.event("patch_apply_end", { call_id: "4", success: true, changes: { "b.ts": { type: "add" } } }),
    codex.tokens(100),
  ]),
  "Gemini CLI": stamped([
    gemini.meta,
    gemini.user("1", "Build it"),
    gemini.says("2", "Done", [{ id: "c", name: "replace", args: { file_path: "a.ts" }, status: "success" }]),
    { $set: { messages: [gemini.user("3", "Again")], summary: "Build" } },
    { $rewindTo: "3" },
  ]),
};
