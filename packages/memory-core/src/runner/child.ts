import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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

export interface Launch {
  argv: readonly string[];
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

export function shellCommand(script: string): string[] {
  return IS_WINDOWS ? ["cmd.exe", "/d", "/s", "/c", script] : ["/bin/sh", "-c", script];
}

/** A mistyped command must not fail the whole plan, task by task. */
export function requireProgram(program: string, cwd: string, env: Environment): void {
  const [finder = "", ...words] = IS_WINDOWS
    ? ["where.exe", program]
    : [
        "/bin/sh",
        "-c",
        'case $1 in */*) [ -f "$1" ] && [ -x "$1" ];; *) command -v -- "$1";; esac',
        "sh",
        program,
      ];
  if (spawnSync(finder, words, { cwd, env, stdio: "ignore" }).status === 0) return;
  throw badInput(
    `The command ${program} was not found, or cannot be run.`,
    "Give the program and each argument as words of their own. For a pipeline, use: -- sh -c '...'",
  );
}

/** Runs a program in a session of its own, and leaves none of its processes behind. */
export async function runChild(launch: Launch): Promise<Exit> {
  const [program = "", ...words] = IS_WINDOWS ? launch.argv : ["/bin/sh", "-c", GATE, "yd", ...launch.argv];
  const child = spawn(program, words, {
    cwd: launch.cwd,
    env: launch.env,
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];
  const [exited, closed] = [once(child, "exit"), once(child, "close")];
  connect(child, launch, pid);

  let ending: Promise<void> | undefined;
  let timedOut = false;
  const end = (): void => {
    ending ??= endProcessTree(pid);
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
