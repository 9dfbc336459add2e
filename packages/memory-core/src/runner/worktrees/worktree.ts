import { cpSync, existsSync, lstatSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mention } from "../../input/listing.js";
import { AttemptFailure } from "../site.js";
import type { Git } from "./git.js";

/** Kept beside a worktree, so that a later run can save its work if this one is killed. */
interface Notes {
  branch: string;
  start: string;
  /** Files that are not the task's work: copied ones (true), and the set-up's, with the time that it left on them. */
  foreign: Record<string, true | number>;
  /** Whether the work is committed, and the worktree now holds a trial merge. */
  isCommitted: boolean;
}

/** One attempt's checkout. */
export class Worktree {
  readonly git: Git;
  #notes: Notes | undefined;

  constructor(
    private readonly repository: Git,
    readonly path: string,
  ) {
    this.git = repository.in(path);
    if (existsSync(`${path}.json`))
      this.#notes = JSON.parse(readFileSync(`${path}.json`, "utf8") || "null") ?? undefined;
  }

  async create(branch: string, start: string): Promise<void> {
    await this.repository.text([
      "worktree",
      "add",
      "--quiet",
      "--no-checkout",
      "-b",
      branch,
      this.path,
      start,
    ]);
    // Until it is prepared, it holds no work.
    this.#note({ branch, start, foreign: {}, isCommitted: true });
  }

  async checkOut(): Promise<void> {
    await this.git.text(["reset", "--quiet", "--hard"]);
  }

  /** Copies the untracked files that match from the user's checkout, and returns their paths. */
  async copyIn(globs: readonly string[]): Promise<string[]> {
    if (globs.length === 0) return [];
    const matches = await this.repository.list([
      "ls-files",
      "-z",
      "--others",
      "--",
      ...globs.map((glob) => `:(glob)${glob}`),
    ]);
    const files = matches.filter(
      (file) => lstatSync(join(this.path, file), { throwIfNoEntry: false }) === undefined,
    );
    for (const file of files)
      cpSync(join(this.repository.cwd, file), join(this.path, file), {
        recursive: true,
        verbatimSymlinks: true,
      });
    return files;
  }

  /** From here on, whatever changes is the task's work. */
  async markPrepared(copied: readonly string[]): Promise<void> {
    const made = await this.git.list(["ls-files", "-z", "--others", "--exclude-standard"]);
    const foreign = Object.fromEntries([
      ...made.map((file) => [file, this.#timeOf(file)]),
      ...copied.map((file) => [file, true]),
    ]);
    this.#note({ ...(this.#notes as Notes), foreign, isCommitted: false });
  }

  /** Commits the work to the attempt's branch, wherever the command has left HEAD. */
  async commit(message: string): Promise<void> {
    const notes = this.#notes;
    if (notes === undefined || notes.isCommitted) return;
    const untracked = await this.git.list(["ls-files", "-z", "--others", "--exclude-standard"]);
    const isWork = (file: string): boolean =>
      !Object.hasOwn(notes.foreign, file) || ![true, this.#timeOf(file)].includes(notes.foreign[file] ?? 0);
    await this.git.text(["add", "--update"]);
    await this.git.text(["update-index", "--add", "--replace", "-z", "--stdin"], {
      input: untracked.filter(isWork).map((file) => `${file.replace(/\/$/, "")}\0`),
    });
    const staged = await this.git.list(["diff", "--cached", "--name-only", "-z"]);
    if (staged.length > 0)
      await this.git.text(["commit", "--quiet", "--cleanup=whitespace", "--file=-"], { input: [message] });
    await this.git.text(["update-ref", `refs/heads/${notes.branch}`, "HEAD"]);
    this.#note({ ...notes, isCommitted: true });
  }

  /** Merges `commit` into what is checked out, and returns the result. */
  async merge(commit: string, message: string): Promise<string> {
    await this.git.text(["merge", "--quiet", "--no-edit", "--no-verify-signatures", "-m", message, commit], {
      accept: [1],
    });
    const conflicts = await this.git.list(["diff", "--name-only", "-z", "--diff-filter=U"]);
    if (conflicts.length > 0) throw new AttemptFailure(`Merge conflict in ${mention(conflicts, 50)}.`);
    // Git also exits with 1 where it did not try.
    await this.git.text(["merge-base", "--is-ancestor", commit, "HEAD"]);
    return this.git.text(["rev-parse", "HEAD"]);
  }

  /** Returns the attempt's branch if it is kept. */
  async remove(keep: "always" | "if it has work" | "never"): Promise<string | null> {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
    // 128: git never came to know of it.
    await this.repository.text(["worktree", "remove", "--force", "--force", this.path], { accept: [128] });
    rmSync(`${this.path}.json`, { force: true });
    if (this.#notes === undefined) return null;
    const { branch, start } = this.#notes;
    const ref = `refs/heads/${branch}`;
    if (
      keep === "always" ||
      (keep === "if it has work" && ((await this.repository.commitOf(ref)) ?? start) !== start)
    )
      return branch;
    await this.repository.text(["update-ref", "-d", ref]);
    return null;
  }

  #timeOf(file: string): number {
    return lstatSync(join(this.path, file), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  }

  #note(notes: Notes): void {
    this.#notes = notes;
    writeFileSync(`${this.path}.json`, JSON.stringify(notes));
  }
}
