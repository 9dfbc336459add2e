import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Progress } from "@yardmaster/memory-core";
import { typedName } from "../catalogue.js";
import { type Stream, write } from "../output/streams.js";
import { stopOnSignals } from "../signals.js";
import { PLAN } from "./script.js";
import { type Stage, yd } from "./yd.js";

/** Runs the whole show in a temporary folder, telling it on `stream`. Returns how the plan ended. */
export async function runDemo(ydScript: string, stream: Stream): Promise<Progress> {
  const folder = mkdtempSync(join(tmpdir(), "yardmaster-demo-"));
  const cwd = join(folder, "timetable");
  // None of the caller's settings may point the demo at a real memory.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("YD_"));
  const env = {
    ...Object.fromEntries(inherited),
    YD_MEMORY: join(folder, "memory"),
    YD_WORKSPACE: cwd,
    YD_AGENT: "you",
  };

  const stage: Stage = { ydScript, cwd, env, signal: stopOnSignals() };

  const show = async (topic: string, ...words: string[]): Promise<void> => {
    write(stream, `\n$ ${typedName(topic)} ${words.join(" ")}\n`);
    await yd(stage, [topic, ...words], stream);
  };

  try {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "plan.yaml"), PLAN);
    write(stream, "Three workers share a six-task plan, in a temporary folder.\n");
    await show("tasks", "apply", "plan.yaml");
    await show("tasks", "graph");
    const run = ["run", "--jobs", "3", "--retries", "1", "--"];
    write(stream, `\n$ agent-tasks ${run.join(" ")} my-agent\n`);
    await yd(stage, ["tasks", ...run, process.execPath, ydScript, "demo", "--as-worker"], stream);
    await show("tasks", "log", "speed-up");
    await show("tasks", "status");
    await show("decision", "show", "time-zones");
    return JSON.parse(await yd(stage, ["tasks", "status", "--json"]));
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
