import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { execute } from "../bench.js";
import { installPeer } from "./install.js";
import type { PlainTask, Tool, Tracker } from "./tracker.js";

const VERSION = "1.52.0";
const STATES: Record<string, "claimed" | "done"> = { "In Progress": "claimed", Done: "done" };

/** What npm puts on the PATH is a Node script that starts a native binary. The second tool is that binary alone. */
export function backlog(scratch: string): { onPath: Tool; native: Tool } {
  const folder = installPeer(scratch, "backlog.md", VERSION);
  const binary: string = createRequire(import.meta.url)(
    join(folder, "resolveBinary.cjs"),
  ).resolveBinaryPath();
  return {
    onPath: tool(`Backlog.md ${VERSION}`, [process.execPath, join(folder, "cli.js")]),
    native: tool(`Backlog.md ${VERSION}, its binary alone`, [binary]),
  };
}

function tool(name: string, command: Tracker["command"]): Tool {
  return {
    name,
    load(yard, { tasks }) {
      const [program, ...words] = command;
      // Without git it neither fetches nor reads other branches, which is its fastest. It has no telemetry.
      execute(yard, program, [
        ...words,
        "init",
        "bench",
        "--defaults",
        "--no-git",
        "--integration-mode=none",
      ]);
      const folder = join(yard.cwd, "backlog");
      const fileOf = (index: number): string =>
        join(folder, "tasks", `task-${index + 1} - ${tasks[index]?.title.replaceAll(" ", "-")}.md`);
      for (const [index, task] of tasks.entries()) writeFileSync(fileOf(index), markdownOf(task, index));
      return {
        yard,
        command,
        add: (title) => ["task", "create", title],
        next: () => ["task", "list", "--ready", "--sort", "priority", "--limit", "1", "--plain"],
        claim: (index) => [
          "task",
          "edit",
          `${index + 1}`,
          "--status",
          "In Progress",
          "--assignee",
          "agent-a",
        ],
        done: (index) => ["task", "edit", `${index + 1}`, "--status", "Done"],
        decide: (title) => ["decision", "create", title],
        stateOf: (index) => STATES[/^status: (.*)/m.exec(readFileSync(fileOf(index), "utf8"))?.[1] ?? ""],
        holds: (title) =>
          readdirSync(folder, { recursive: true, encoding: "utf8" }).some((file) => file.includes(title)),
      };
    },
  };
}

function markdownOf({ title, description, priority, after }: PlainTask, index: number): string {
  return `---
id: TASK-${index + 1}
title: ${title}
status: To Do
assignee: []
created_date: '2026-01-01 00:00'
labels: []
dependencies: [${after.map((other) => `TASK-${other + 1}`).join(", ")}]
priority: ${priority}
ordinal: ${(index + 1) * 1000}
---

## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
${description}
<!-- SECTION:DESCRIPTION:END -->
`;
}
