import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readHead } from "../../git/head.js";
import { type GitResult, runGit } from "../../git/run-git.js";
import type { Environment } from "../../project/types.js";
import { type BytePath, foldersAbove } from "./byte-path.js";
import type { Head } from "./types.js";

const NO = 1;
const FATAL = 128;

/** One of the user's repositories, seen from a folder in it. It is only ever read. */
export class Repository {
  readonly #location: string[];
  readonly #folder: string;
  readonly #env: Environment;

  constructor(place: { top: string; folder?: string; gitDir?: string }, env: Environment) {
    const { top, folder = top, gitDir = join(top, ".git") } = place;
    this.#location = [`--git-dir=${gitDir}`, `--work-tree=${top}`];
    this.#folder = folder;
    this.#env = env;
  }

  /** The repository whose rules govern a folder. One that ignores the whole folder has no say in it. */
  static async around(folder: string, env: Environment): Promise<Repository | undefined> {
    let top = folder;
    while (!existsSync(join(top, ".git"))) {
      if (dirname(top) === top) return undefined;
      top = dirname(top);
    }
    const repository = new Repository({ top, folder }, env);
    if (top === folder) return repository;
    const { status } = await repository.#git(["check-ignore", "--quiet", "."], [NO, FATAL]);
    return status === NO ? repository : undefined;
  }

  /**
   * The untracked files and folders that ignore rules match, relative to the folder.
   * Undefined where `.git` is no repository, such as a link to one that has gone.
   */
  async ignored(): Promise<BytePath[] | undefined> {
    const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    let output: Buffer;
    try {
      // Names must come back as the file system spells them.
      output = (await this.#git(["-c", "core.precomposeUnicode=false", ...list])).stdout;
    } catch (error) {
      if ((await this.commonFolder()) === undefined) return undefined;
      throw error;
    }
    const entries = output.toString("latin1").split("\0");
    const paths = entries.map((entry) => entry.replace(/^\.\/$|\/$/, "")).filter((path) => path !== "");
    // Git also lists a folder that no rule matches, when all that it holds is ignored.
    const unmatched = new Set(paths.flatMap(foldersAbove));
    return paths.filter((path) => !unmatched.has(path));
  }

  /** Null where `.git` is no repository. */
  async head(): Promise<Head | null> {
    const { commit, branch } = await readHead(this.#folder, this.#env);
    return commit === null && branch === null ? null : { commit, branch };
  }

  /** The git folder that all of the repository's worktrees share. */
  async commonFolder(): Promise<string | undefined> {
    const { status, stdout } = await this.#git(["rev-parse", "--git-common-dir"], [FATAL]);
    return status === 0
      ? realpathSync.native(resolve(this.#folder, stdout.toString().slice(0, -1)))
      : undefined;
  }

  #git(args: string[], accept: number[] = []): Promise<GitResult> {
    return runGit([...this.#location, ...args], {
      cwd: this.#folder,
      env: this.#env,
      userConfig: true,
      accept,
    });
  }
}
