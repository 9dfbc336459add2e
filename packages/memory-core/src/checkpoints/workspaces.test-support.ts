import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";

/** Two workspaces that share one memory, each with its agent, and open tasks that were there before. */
export async function twoWorkspaces(...tasks: string[]) {
  const scene = new Scene();
  const here = await scene.open({ agent: "agent-a" });
  const there = await scene.open({ agent: "agent-b", cwd: scene.folder("other") });
  for (const id of tasks) await here.tasks.add({ id, title: id });
  return { scene, here, there };
}

export async function statuses(memory: Memory) {
  const { items } = await memory.tasks.list({ all: true });
  return Object.fromEntries(items.map(({ id, status }) => [id, status]));
}

export function write({ workspace }: Memory, files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), content);
  }
}

/** The contents of the files at the top of the workspace. */
export function files({ workspace }: Memory) {
  return Object.fromEntries(
    readdirSync(workspace).map((name) => [name, readFileSync(join(workspace, name), "utf8")]),
  );
}
