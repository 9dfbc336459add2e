import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { YardmasterError } from "../errors.js";

// Read from disk, not asked of git: starting git would cost a tenth of a command's time, and its answer
// depends on variables such as GIT_DIR.

export interface Repository {
  /** This work tree's own git folder. */
  gitFolder: string;
  /** The git folder that all work trees share. */
  commonFolder: string;
  /** The main checkout; or the shared git folder, where that does not sit in one. */
  root: string;
  /** Whether anything was ever committed or checked out here. */
  hasHistory: boolean;
}

/** The top of the git work tree that holds `folder`. */
export function findWorkTree(folder: string): string | undefined {
  for (let current = folder; ; current = dirname(current)) {
    const marker = join(current, ".git");
    const found = statSync(marker, { throwIfNoEntry: false });
    if (found?.isFile() || (found?.isDirectory() && existsSync(join(marker, "HEAD")))) return current;
    if (dirname(current) === current) return undefined;
  }
}

export function readRepository(workTree: string): Repository {
  const marker = join(workTree, ".git");
  if (statSync(marker).isDirectory()) return repositoryAt(marker, marker);

  const gitFolder = resolve(
    workTree,
    readFileSync(marker, "utf8")
      .replace(/^gitdir:/, "")
      .trim(),
  );
  if (!existsSync(gitFolder)) {
    throw new YardmasterError(
      "FAILED",
      `${marker} points to ${gitFolder}, which is not there, so this worktree's project is unknown.`,
      "Run `git worktree repair` in the main checkout, or set YD_MEMORY.",
    );
  }
  const pointer = join(gitFolder, "commondir");
  const commonFolder = realpathSync.native(
    existsSync(pointer) ? resolve(gitFolder, readFileSync(pointer, "utf8").trim()) : gitFolder,
  );
  return repositoryAt(gitFolder, commonFolder);
}

function repositoryAt(gitFolder: string, commonFolder: string): Repository {
  const root = basename(commonFolder) === ".git" ? dirname(commonFolder) : commonFolder;
  return { gitFolder, commonFolder, root, hasHistory: existsSync(join(gitFolder, "logs", "HEAD")) };
}
