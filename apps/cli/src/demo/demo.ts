import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Progress } from "@yardmaster/memory-core";
import { typedName } from "../catalogue.js";
import { type Stream, write } from "../output/streams.js";
import { PLAN } from "./script.js";
import { type Stage, stopOnSignals, yd } from "./yd.js";

const WORKERS = ["worker-1", "worker-2", "worker-3"];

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
  const ending = stopOnSignals();
  const stage: Stage = { ydScript, cwd, env, signal: ending.signal };
  let workers: Promise<unknown>[] = [];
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
    write(stream, "\nEach worker loops over `agent-tasks claim --wait` and `agent-tasks done`:\n");
    workers = WORKERS.map((name) =>
      yd({ ...stage, env: { ...env, YD_AGENT: name } }, ["demo", "--as-worker"], stream),
    );
    await Promise.all(workers);
    await show("tasks", "status");
    await show("decision", "show", "time-zones");
    return JSON.parse(await yd(stage, ["tasks", "status", "--json"]));
  } finally {
    ending.abort();
    await Promise.allSettled(workers);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
