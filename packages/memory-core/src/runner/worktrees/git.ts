import { join } from "node:path";
import { type GitOptions, runGit } from "../../git/run-git.js";
import type { Environment } from "../../project/types.js";

const FALLBACK_IDENTITY = { "user.name": "Yardmaster", "user.email": "yardmaster@localhost" };

/** Git in the user's repository, under their settings, but with no hooks, signing or housekeeping to wait for. */
export class Git {
  private constructor(
    readonly cwd: string,
    readonly env: Environment,
    private readonly settings: readonly string[],
  ) {}

  static async at(cwd: string, env: Environment): Promise<Git> {
    const settings = [
      "commit.gpgSign=false",
      "gc.auto=0",
      "maintenance.auto=false",
      "rerere.enabled=false",
      "merge.ff=true",
      "submodule.recurse=false",
    ];
    for (const [key, fallback] of Object.entries(FALLBACK_IDENTITY)) {
      if ((await new Git(cwd, env, []).text(["config", key], { accept: [1] })) === "")
        settings.push(`${key}=${fallback}`);
    }
    return new Git(
      cwd,
      env,
      settings.flatMap((setting) => ["-c", setting]),
    );
  }

  /** Pinned to that worktree: were its link to the repository deleted, git would look in the folders above. */
  in(cwd: string): Git {
    return new Git(cwd, this.env, [...this.settings, `--git-dir=${join(cwd, ".git")}`, `--work-tree=${cwd}`]);
  }

  /** Every worktree that the repository knows of, with the ref that it has checked out. */
  async checkouts(): Promise<{ path: string; ref: string | undefined }[]> {
    const records = (await this.text(["worktree", "list", "--porcelain"])).split("\n\n");
    return records.map((record) => ({
      path: /^worktree (.*)/.exec(record)?.[1] ?? "",
      ref: /^branch (.*)/m.exec(record)?.[1],
    }));
  }

  async text(args: readonly string[], options: Pick<GitOptions, "input" | "accept"> = {}): Promise<string> {
    const { stdout } = await runGit([...this.settings, ...args], {
      cwd: this.cwd,
      env: this.env,
      userConfig: true,
      ...options,
    });
    return stdout.toString().replace(/\n$/, "");
  }

  /** For a command that is given `-z`. */
  async list(args: readonly string[]): Promise<string[]> {
    return (await this.text(args)).split("\0").filter(Boolean);
  }

  async commitOf(name: string): Promise<string | undefined> {
    return (
      (await this.text(["rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`], {
        accept: [1],
      })) || undefined
    );
  }
}
