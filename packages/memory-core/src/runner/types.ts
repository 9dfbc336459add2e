import type { Duration } from "../input/time.js";
import type { StuckTask, TaskScope } from "../tasks/types.js";

export interface WorktreeOptions {
  /** What the integration branch starts from. `HEAD` by default. */
  base?: string;
  /** The integration branch. `yd/integration` by default. */
  branch?: string;
  /** A shell command that prepares each new worktree. */
  setup?: string;
  /** Globs of untracked files, such as `.env`, to copy into each. They are never committed. */
  copy?: readonly string[];
}

export interface RunOptions extends TaskScope {
  /** The program and its arguments. It gets each task on standard input. */
  command: readonly string[];
  /** How many tasks run at once. 1 by default. */
  jobs?: number;
  /** How many more attempts a failing task gets. 0 by default. */
  retries?: number;
  /** The first pause before a retry, or after exit status 75. It doubles each time, up to 15 minutes. 1 s by default. */
  backoff?: Duration;
  /** How long the command, the set-up and the check may each take. */
  timeout?: Duration;
  /** Starts no more tasks once this many have failed. */
  maxFailures?: number;
  /** A shell command that must pass before a task counts as done. */
  check?: string;
  /** Adds the briefing for its task to what the command reads. */
  brief?: boolean;
  /** Gives each task a git worktree of its own. */
  worktrees?: WorktreeOptions;
  /** Ends the children and releases their claims. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

/** `later`: the command exited with 75. `waiting`: it gave its task more to wait for. `lost`: the claim ended. */
export type AttemptOutcome = "done" | "review" | "failed" | "later" | "waiting" | "lost" | "interrupted";

export type RunEvent =
  | { type: "started"; task: string; title: string; agent: string; attempt: number }
  | {
      type: "ended";
      task: string;
      agent: string;
      outcome: AttemptOutcome;
      ms: number;
      cause: string | null;
      retryInMs: number | null;
    }
  | { type: "paused"; ms: number }
  /** Nothing is running, and what is left waits for others' claims, files or reviews. */
  | { type: "waiting" }
  /** A task that a killed run had left claimed was put back. */
  | { type: "recovered"; task: string };

export interface RunReport {
  /** The tasks that this run finished. */
  done: string[];
  inReview: string[];
  /** All failed tasks within the run's scope, from earlier runs too. */
  failed: { id: string; title: string; cause: string | null }[];
  stuck: StuckTask[];
  /** Tasks whose claim ended under their command, and that are ready again. */
  putBack: string[];
  /** Why the run ended before the work did. */
  stopped: "interrupted" | "too many failures" | null;
  /** The integration branch, with worktrees. */
  branch: string | null;
  /** Whether it ran to the end, and nothing failed or is stuck. */
  succeeded: boolean;
}

export interface Attempt {
  id: string;
  task: string;
  /** From 1, counting every run. */
  number: number;
  agent: string;
  startedAt: string;
  endedAt: string | null;
  /** Null while it runs. */
  outcome: AttemptOutcome | null;
  cause: string | null;
  /** The branch that keeps the work of an attempt that was not merged. */
  branch: string | null;
  /** Standard output and error together: the last 8 MiB. Empty if it ran on another machine. */
  output: string;
}
