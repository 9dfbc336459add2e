import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Memory } from "../../memory.js";
import { Scene } from "../../scene.test-support.js";

/** A memory with the tasks `g-0` and so on, linked as `linksOf` says. */
export async function withGraph(
  size: number,
  linksOf: (index: number) => { after?: string[]; parent?: string },
): Promise<Memory> {
  const scene = new Scene();
  const tasks = Array.from({ length: size }, (_, index) => ({
    id: `g-${index}`,
    title: "Task",
    ...linksOf(index),
  }));
  const plan = join(scene.workspace, "plan.yaml");
  writeFileSync(plan, JSON.stringify({ tasks }));
  const memory = await scene.open();
  await memory.tasks.apply(plan);
  return memory;
}
