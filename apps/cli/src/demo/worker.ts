import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { badInput } from "@yardmaster/memory-core/app-support";
import { STDOUT, write } from "../output/streams.js";
import { WORK } from "./script.js";
import { type Stage, yd } from "./yd.js";

/** Long enough to watch. */
const THINKING_MS = 400;

/** Plays the agent that the runner starts for one task. What it prints is the task's log and result. */
export async function playAgent(stage: Stage): Promise<void> {
  const id = stage.env.YD_TASK ?? "";
  const [file, content] = WORK[id] ?? [];
  if (file === undefined || content === undefined)
    throw badInput(`The demo has no task "${id}".`, "Run `yd demo`.");
  const say = (words: string): unknown => write(STDOUT, `${words}\n`);
  await setTimeout(THINKING_MS);
  if (id === "schema") say(await logDecision(stage));
  if (id === "speed-up") say(await breakAndRollBack(stage));
  if (id === "board" && stage.env.YD_ATTEMPT === "1") throw new Error("The font server did not answer.");
  writeFileSync(file, content);
  say(`Wrote ${file}.`);
}

async function logDecision(stage: Stage): Promise<string> {
  const words = [
    "decision",
    "log",
    "time-zones",
    "Store times in UTC",
    "Trains cross borders",
    "--task",
    "schema",
  ];
  return `Logged the decision ${await yd(stage, [...words, "--quiet"])}.`;
}

async function breakAndRollBack(stage: Stage): Promise<string> {
  const before = readFileSync("api.js", "utf8");
  await yd(stage, ["checkpoint", "save", "before-speed-up"]);
  writeFileSync("api.js", "export const departures = (\n");
  await yd(stage, ["checkpoint", "restore", "before-speed-up"]);
  if (readFileSync("api.js", "utf8") !== before) throw new Error("The rollback did not bring api.js back.");
  return "Broke api.js, and rolled back to the checkpoint before-speed-up.";
}
