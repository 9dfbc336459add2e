import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { YardmasterError } from "@yardmaster/memory-core";
import type { Stream } from "../output/streams.js";

export interface Stage {
  ydScript: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Ends the command under way. */
  signal: AbortSignal;
}

/** Runs a real `yd` command, and returns its output unless that goes straight to one of our streams. */
export async function yd(
  { ydScript, cwd, env, signal }: Stage,
  words: string[],
  shownOn?: Stream,
): Promise<string> {
  refuseOnceStopped(signal);
  const child = spawn(process.execPath, [ydScript, ...words], {
    cwd,
    env,
    stdio: ["ignore", shownOn ?? "pipe", "inherit"],
  });
  const end = (): boolean => child.kill();
  signal.addEventListener("abort", end);
  const [output, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    once(child, "close"),
  ]);
  signal.removeEventListener("abort", end);
  refuseOnceStopped(signal);
  if (status === 0) return output.trim();
  throw new YardmasterError(
    "FAILED",
    `The demo's \`yd ${words.slice(0, 2).join(" ")}\` failed.`,
    "Its own message says why.",
  );
}

function refuseOnceStopped(signal: AbortSignal): void {
  if (signal.aborted)
    throw new YardmasterError("FAILED", "The demo was stopped.", "`yd demo` starts it again.");
}
