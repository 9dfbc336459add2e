import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { YardmasterError } from "@yardmaster/memory-core";
import type { Stream } from "../output/streams.js";

export interface Stage {
  ydScript: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Runs a real `yd` command, and returns its output unless that goes straight to one of our streams. */
export async function yd({ ydScript, cwd, env }: Stage, words: string[], shownOn?: Stream): Promise<string> {
  const child = spawn(process.execPath, [ydScript, ...words], {
    cwd,
    env,
    stdio: ["ignore", shownOn ?? "pipe", "inherit"],
  });
  const [output, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    once(child, "close"),
  ]);
  if (status === 0 || status === 5) return output.trim();
  throw new YardmasterError(
    "FAILED",
    `The demo's \`yd ${words.slice(0, 2).join(" ")}\` failed.`,
    "Its own message says why.",
  );
}
