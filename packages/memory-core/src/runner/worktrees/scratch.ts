import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Environment } from "../../project/types.js";
import { Git } from "./git.js";
import { Worktree } from "./worktree.js";

/** Where a run's worktrees are. Each is named for its attempt. */
export interface Scratch {
  folder: string;
  repository: string;
}

/** Removes what worktrees are left, once their work is on branches. Returns those branches, by attempt. */
export async function clearScratch(
  { folder, repository }: Scratch,
  env: Environment,
): Promise<Map<string, string>> {
  const branches = new Map<string, string>();
  if (!existsSync(repository)) return branches;
  const git = await Git.at(repository, env);
  const onDisk = (): string[] => (existsSync(folder) ? readdirSync(folder) : []);
  // A restart may empty the temporary folder, and git would go on listing what was there.
  const listed = (await git.checkouts())
    .map(({ path }) => resolve(path))
    .filter((path) => dirname(path) === folder);
  const attempts = new Set([...onDisk(), ...listed].map((path) => basename(path).replace(/\..*/, "")));
  for (const attempt of attempts) {
    const worktree = new Worktree(git, join(folder, attempt));
    if (!(await worktree.save("Keep the work of an interrupted attempt"))) continue;
    const branch = await worktree.remove("if it has work");
    if (branch !== null) branches.set(attempt, branch);
  }
  if (onDisk().length === 0) rmSync(folder, { recursive: true, force: true });
  return branches;
}
