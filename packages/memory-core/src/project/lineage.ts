import { runGit } from "../git/run-git.js";
import type { Repository } from "./git-layout.js";
import type { ProjectIdentity } from "./registry.js";
import type { Environment } from "./types.js";

type Lineage = Pick<ProjectIdentity, "firstCommit" | "origin">;

/** What identifies a repository wherever it is copied. Asked of git once, when a project is first seen. */
export async function readLineage(repository: Repository | undefined, env: Environment): Promise<Lineage> {
  if (repository === undefined) return { firstCommit: null, origin: null };
  const [firstCommit, origin] = await Promise.all([
    ask(repository, env, ["rev-list", "--max-parents=0", "--first-parent", "HEAD"]),
    readOrigin(repository, env),
  ]);
  return { firstCommit: firstCommit || (repository.hasHistory ? "" : null), origin };
}

export async function readOrigin(repository: Repository, env: Environment): Promise<string | null> {
  return normaliseOrigin(await ask(repository, env, ["config", "--get", "remote.origin.url"])) || null;
}

async function ask({ gitFolder }: Repository, env: Environment, args: readonly string[]): Promise<string> {
  try {
    return (await runGit(["--git-dir", gitFolder, ...args], { cwd: gitFolder, env })).stdout
      .toString()
      .trim();
  } catch {
    // No commit, no remote or no git: the project is still known by its place.
    return "";
  }
}

/** `host/path`, the same over SSH and HTTPS, and without any credentials. */
export function normaliseOrigin(url: string): string {
  const hasScheme = /^[a-z][\w+.-]*:\/\//i;
  const address = hasScheme.test(url)
    ? url
        .replace(hasScheme, "")
        .replace(/^[^/]*@/, "")
        .replace(/^([^/]*):\d+\//, "$1/")
    : url.replace(/^[^/:]*@/, "").replace(/^([^/]{2,}?):\/?/, "$1/");
  return address
    .replace(/[?#].*$/, "")
    .replace(/(\.git)?\/*$/, "")
    .toLowerCase();
}
