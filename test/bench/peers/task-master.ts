import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installPeer } from "./install.js";
import type { Tool } from "./tracker.js";

const VERSION = "0.43.1";
const STATES: Record<string, "claimed" | "done"> = { "in-progress": "claimed", done: "done" };

export function taskMaster(scratch: string): Tool {
  const script = join(installPeer(scratch, "task-master-ai", VERSION), "dist/task-master.js");
  return {
    name: `Task Master ${VERSION}`,
    load({ cwd, env }, graph) {
      const file = join(cwd, ".taskmaster/tasks/tasks.json");
      const tasks = graph.tasks.map(({ after, ...task }, index) => ({
        id: index + 1,
        ...task,
        status: "pending",
        dependencies: after.map((other) => other + 1),
        subtasks: [],
      }));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify({ master: { tasks, metadata: {} } }, null, 2));
      writeFileSync(
        join(cwd, ".taskmaster/config.json"),
        JSON.stringify({ global: { anonymousTelemetry: false } }),
      );
      const stored = (): typeof tasks => JSON.parse(readFileSync(file, "utf8")).master.tasks;
      return {
        yard: { cwd, env: { ...env, TASKMASTER_SKIP_AUTO_UPDATE: "1" } },
        command: [process.execPath, script],
        // Given both a title and a description, it calls no model.
        add: (title) => ["add-task", "--title", title, "--description", title],
        next: () => ["next", "--format", "json"],
        // Its `start` would launch an agent.
        claim: (index) => ["set-status", `${index + 1}`, "in-progress", "--format", "json"],
        done: (index) => ["set-status", `${index + 1}`, "done", "--format", "json"],
        stateOf: (index) => STATES[stored()[index]?.status ?? ""],
        holds: (title) => stored().some((task) => task.title === title),
      };
    },
  };
}
