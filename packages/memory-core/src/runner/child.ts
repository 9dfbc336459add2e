import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { findProgram } from "@yardmaster/platforms";
import spawnOnWindows from "cross-spawn";
import { badInput } from "../input/limits.js";
import { SECOND } from "../input/time.js";
import type { Environment } from "../project/types.js";
import type { AttemptLog } from "./attempt-log.js";
import { endProcessTree, signal } from "./process-tree.js";

const IS_WINDOWS = process.platform === "win32";
/** How long output is awaited from something that outlived the command and escaped being ended. */
const DRAIN_MS = SECOND;

/**
 * Waits for a line before it becomes the command. The runner sends that line once it has noted the pid, so
 * no command can outlive a killed runner unrecorded. The shell sees the arguments only as data.
 */
const GATE = 'read -r _ && exec "$@"';
const CAN_RUN = 'case $1 in */*) [ -f "$1" ] && [ -x "$1" ];; *) command -v -- "$1";; esac';

/** A program and its arguments, or a line for the system's shell. */
export type Command = readonly string[] | string;

export interface Launch {
  command: Command;
  cwd: string;
  env: Environment;
  input: string;
  log: AttemptLog;
  timeoutMs: number | undefined;
  signal: AbortSignal;
  onSpawn(pid: number): void;
}

export interface Exit {
  code: number | null;
  /** How it went wrong, to follow "The command". Null if it exited with 0. */
  problem: string | null;
}

/** A mistyped command must not fail the whole plan, task by task. */
export function requireProgram(program: string, cwd: string, env: Environment): void {
  const isFound = IS_WINDOWS
    ? findProgram(program, { env, os: "win32", cwd }) !== undefined
    : spawnSync("/bin/sh", ["-c", CAN_RUN, "sh", program], { cwd, env, stdio: "ignore" }).status === 0;
  if (isFound) return;
  throw badInput(
    `The command ${program} was not found, or cannot be run.`,
    /\s/.test(program)
      ? "Give the program and each argument as words of their own. For a pipeline, use: -- sh -c '...'"
      : "A script here needs ./ before its name, and must be executable (chmod +x). Any other program must be on the PATH.",
  );
}

/** Runs a program in a session of its own, and leaves none of its processes behind. */
export async function runChild(launch: Launch): Promise<Exit> {
  const child = start(launch);
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];
  const [exited, closed] = [once(child, "exit"), once(child, "close")];
  connect(child, launch, pid);

  let ending: Promise<void> | undefined;
  let timedOut = false;
  const end = (): void => {
    // Windows finds a tree only from its living leader, whose pid it soon gives to another.
    if (!IS_WINDOWS || child.exitCode === null) ending ??= endProcessTree(pid);
  };
  const timer =
    launch.timeoutMs === undefined
      ? undefined
      : setTimeout(() => {
          timedOut = true;
          end();
        }, launch.timeoutMs);
  launch.signal.addEventListener("abort", end);
  if (launch.signal.aborted) end();

  const [code, killer] = await exited;
  clearTimeout(timer);
  launch.signal.removeEventListener("abort", end);
  if (!IS_WINDOWS && signal(-pid, 0)) end();
  await ending;
  const drain = setTimeout(() => {
    end();
    child.stdout.destroy();
    child.stderr.destroy();
  }, DRAIN_MS);
  await closed;
  clearTimeout(drain);
  await ending;

  if (timedOut) return { code: null, problem: `timed out after ${(launch.timeoutMs ?? 0) / SECOND} s` };
  return {
    code,
    problem: code === 0 ? null : code === null ? `was ended by ${killer}` : `exited with ${code}`,
  };
}

function start({ command, cwd, env }: Launch): ChildProcessWithoutNullStreams {
  if (!IS_WINDOWS) {
    const words = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
    return spawn("/bin/sh", ["-c", GATE, "yd", ...words], { cwd, env, detached: true });
  }
  const options = { cwd, env, windowsHide: true };
  if (typeof command === "string") return spawn(command, { ...options, shell: true });
  // Node's own cannot start a .cmd file, which is how npm installs a program.
  const [program = "", ...words] = command;
  return spawnOnWindows(program, words, options) as ChildProcessWithoutNullStreams;
}

function connect(child: ChildProcessWithoutNullStreams, { log, input, onSpawn }: Launch, pid: number): void {
  child.stdout.setEncoding("utf8").on("data", (text: string) => log.write("stdout", text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => log.write("stderr", text));
  // A command need not read its input.
  child.stdin.on("error", () => {});
  try {
    onSpawn(pid);
    child.stdin.write(IS_WINDOWS ? input : `\n${input}`);
  } finally {
    child.stdin.end();
  }
}
