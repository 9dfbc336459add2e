import { runGit } from "../git/run-git.js";
import type { Repository } from "./git-layout.js";
import type { ProjectIdentity } from "./registry.js";
import type { Environment } from "./types.js";

type Lineage = Pick<ProjectIdentity, "firstCommit" | "origin">;

/** What identifies a repository wherever it is copied. Asked of git once, when a project is first seen. */
export async function readLineage(repository: Repository | undefined, env: Environment): Promise<Lineage> {
  if (repository === undefined) return { firstCommit: null, origin: null };
  const ask = async (...args: string[]): Promise<string> => {
    try {
      const { stdout } = await runGit(["--git-dir", repository.gitFolder, ...args], {
        cwd: repository.gitFolder,
        env,
      });
      return stdout.toString().trim();
    } catch {
      // No commit, no remote or no git: the project is still known by its place.
      return "";
    }
  };
  const [firstCommit, origin] = await Promise.all([
    ask("rev-list", "--max-parents=0", "--first-parent", "HEAD"),
    ask("config", "--get", "remote.origin.url"),
  ]);
  return {
    firstCommit: firstCommit || (repository.hasHistory ? "" : null),
    origin: normaliseOrigin(origin) || null,
  };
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
