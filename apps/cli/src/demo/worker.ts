import { readFileSync, writeFileSync } from "node:fs";
import { STDOUT, write } from "../output/streams.js";
import { WORK } from "./script.js";
import { type Stage, yd } from "./yd.js";

/** Plays an agent: claims and finishes tasks until there are none. */
export async function drainPlan(stage: Stage): Promise<void> {
  const say = (words: string): unknown => write(STDOUT, `  ${stage.env.YD_AGENT}  ${words}\n`);
  for (;;) {
    const id = await yd(stage, ["tasks", "claim", "--wait", "--quiet"]);
    if (id === "") return;
    say(`claimed ${id}`);
    if (id === "schema") say(await logDecision(stage));
    if (id === "speed-up") say(await breakAndRollBack(stage));
    const [file, content] = WORK[id] ?? [];
    if (file !== undefined && content !== undefined) writeFileSync(file, content);
    await yd(stage, ["tasks", "done", id, "--result", `Wrote ${file}.`]);
    say(`finished ${id}`);
  }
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
  return `logged decision ${await yd(stage, [...words, "--quiet"])}`;
}

async function breakAndRollBack(stage: Stage): Promise<string> {
  const before = readFileSync("api.js", "utf8");
  await yd(stage, ["checkpoint", "save", "before-speed-up"]);
  writeFileSync("api.js", "export const departures = (\n");
  await yd(stage, ["checkpoint", "restore", "before-speed-up"]);
  if (readFileSync("api.js", "utf8") !== before) throw new Error("The rollback did not bring api.js back.");
  return "broke api.js, and rolled back to the checkpoint before-speed-up";
}
