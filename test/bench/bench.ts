import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtCommand } from "../support/built.js";

export interface Options {
  rounds: number;
  /** Where to install the peers. Without it, they are not run. */
  peers: string | undefined;
  sizes: number[] | undefined;
  /** How the names of the verbs to time begin, such as `tasks/add` or `share`. */
  verbs: string[] | undefined;
  /** A folder of labelled search sets. */
  searchSets: string | undefined;
}

export interface Suite {
  name: string;
  run(bench: Bench): Promise<void>;
}

/** A project with a home of its own, and the clean environment to use it in. */
export interface Yard {
  cwd: string;
  env: Record<string, string | undefined>;
}

/** Scratch space and settings for one run of the benchmark. */
export class Bench {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "yd-bench-")));

  constructor(readonly options: Options) {}

  /** A git repository whose memory is in the default location, as most users' is. */
  yard(): Yard {
    const folder = mkdtempSync(join(this.root, "yard-"));
    const yard = {
      cwd: join(folder, "project"),
      env: { PATH: process.env.PATH, HOME: join(folder, "home") },
    };
    mkdirSync(yard.cwd);
    mkdirSync(yard.env.HOME);
    git(yard, "init");
    git(yard, "commit", "--allow-empty", "-m", folder);
    return yard;
  }

  dispose(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}

/** Runs a program that must succeed: a failure is quick, and would flatter the figures. */
export function execute(
  yard: Yard,
  program: string,
  words: readonly string[],
  input?: string,
): SpawnSyncReturns<string> {
  const outcome = spawnSync(program, words, { ...yard, input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (outcome.status !== 0)
    throw new Error(
      `${program} ${words.join(" ")} failed: ${outcome.error ?? outcome.stderr + outcome.stdout.slice(0, 500)}`,
    );
  return outcome;
}

export function git(yard: Yard, ...words: string[]): string {
  return execute(yard, "git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...words])
    .stdout;
}

export function yd(yard: Yard, words: readonly string[], input?: string): string {
  return execute(yard, process.execPath, [builtCommand("yd"), ...words], input).stdout;
}
