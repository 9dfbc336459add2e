import { resolve } from "node:path";
import { badInput } from "../input/limits.js";
import { DAY, MINUTE, parseDuration, SECOND } from "../input/time.js";
import type { Setting } from "../session.js";
import { requireProgram } from "./child.js";
import type { RunOptions } from "./types.js";

const MOST_JOBS = 256;
const LONGEST_BACKOFF_MS = 15 * MINUTE;
/** A timer cannot be set much further ahead. */
const LONGEST_TIMER_MS = 24 * DAY;

/** A run's options, checked and with their defaults. */
export interface RunSettings extends RunOptions {
  jobs: number;
  retries: number;
  maxFailures: number;
  timeoutMs: number | undefined;
  /** The pause after so many setbacks in a row. */
  pauseAfter(setbacks: number): number;
}

function wholeNumber(what: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `${least} to ${most}`;
  throw badInput(`The number of ${what} cannot be ${value}.`, `Give ${range}.`);
}

export function checkRunOptions({ cwd, env }: Setting, options: RunOptions): RunSettings {
  const [program, ...words] = options.command;
  if (!program)
    throw badInput("No command to run was given.", "Put it after --, as in: agent-tasks run -- ./work.sh");
  requireProgram(program, cwd, env);
  const backoffMs = Math.min(parseDuration("back-off", options.backoff ?? SECOND), LONGEST_TIMER_MS);
  const timeoutMs = options.timeout === undefined ? undefined : parseDuration("timeout", options.timeout);
  if (timeoutMs === 0)
    throw badInput("A timeout of no length would end every command at once.", "Leave it out for none.");
  if (options.check?.trim() === "")
    throw badInput("An empty check would pass every task.", "Give a shell command, or leave it out.");
  return {
    ...options,
    // A script beside the user is found from a worktree too, where it may not be checked out.
    command: [/[\\/]/.test(program) ? resolve(cwd, program) : program, ...words],
    jobs: wholeNumber("jobs", options.jobs ?? 1, 1, MOST_JOBS),
    retries: wholeNumber("retries", options.retries ?? 0, 0),
    maxFailures: wholeNumber("failures", options.maxFailures ?? Number.MAX_SAFE_INTEGER, 1),
    timeoutMs: timeoutMs && Math.min(timeoutMs, LONGEST_TIMER_MS),
    pauseAfter: (setbacks) =>
      Math.min(backoffMs * 2 ** Math.min(setbacks - 1, 30), Math.max(backoffMs, LONGEST_BACKOFF_MS)),
  };
}
