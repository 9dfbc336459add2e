import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../../errors.js";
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
  if (!existsSync(folder) || !existsSync(repository)) return branches;
  const attempts = new Set(readdirSync(folder).map((name) => name.replace(/\.json$/, "")));
  for (const attempt of attempts) {
    const worktree = new Worktree(await Git.at(repository, env), join(folder, attempt));
    try {
      if (existsSync(worktree.path)) await worktree.commit("Keep the work of an interrupted attempt");
    } catch (error) {
      // Work that git will not take stays on disk, where `git worktree list` shows it.
      if (error instanceof YardmasterError) continue;
      throw error;
    }
    const branch = await worktree.remove("if it has work");
    if (branch !== null) branches.set(attempt, branch);
  }
  if (readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
  return branches;
}
