import { cpSync, existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { YardmasterError } from "../../errors.js";
import { mention } from "../../input/listing.js";
import { AttemptFailure } from "../site.js";
import type { Git } from "./git.js";

/** Kept beside a worktree, so that a later run can save its work if this one is killed. */
interface Notes {
  branch: string;
  /** The commit that the work begins from. */
  start: string;
  /** Files from the user's checkout, which may hold secrets. */
  copied: string[];
  /** What the set-up made or changed, with the time that it left on each file. */
  setUp: Record<string, number>;
  /** Whether the work is committed, and the worktree now holds a trial merge. */
  isCommitted: boolean;
}

type Keep = "always" | "if it has work" | "never";

/** One attempt's checkout. */
export class Worktree {
  readonly git: Git;
  #notes: Notes | undefined;

  constructor(
    private readonly repository: Git,
    readonly path: string,
  ) {
    this.git = repository.in(path);
    if (existsSync(`${path}.json`)) this.#notes = JSON.parse(readFileSync(`${path}.json`, "utf8"));
  }

  async create(branch: string, start: string): Promise<void> {
    // Until it is prepared, it holds no work.
    this.#note({ branch, start, copied: [], setUp: {}, isCommitted: true });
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
  async markPrepared(copied: string[]): Promise<void> {
    const setUp = Object.fromEntries((await this.#changedFiles()).map((file) => [file, this.#timeOf(file)]));
    const start = await this.git.text(["rev-parse", "HEAD"]);
    this.#note({ ...(this.#notes as Notes), start, copied, setUp, isCommitted: false });
  }

  /** Commits the work to the attempt's branch and no other, wherever the command has left HEAD. */
  async commit(message: string): Promise<void> {
    const notes = this.#notes;
    if (notes === undefined || notes.isCommitted) return;
    // The command has ended, so a lock here was left by a git that was killed.
    rmSync(resolve(this.path, await this.git.text(["rev-parse", "--git-path", "index.lock"])), {
      force: true,
    });
    await this.git.text(["update-ref", "--no-deref", "HEAD", "HEAD"]);
    await this.#stageWork(notes);
    await this.#withdrawCopies(notes);
    const staged = await this.git.list(["diff", "--cached", "--name-only", "-z"]);
    if (staged.length > 0)
      await this.git.text(["commit", "--quiet", "--cleanup=whitespace", "--file=-"], { input: [message] });
    await this.git.text(["update-ref", `refs/heads/${notes.branch}`, "HEAD"]);
    this.#note({ ...notes, isCommitted: true });
  }

  /** Whether it is safe to remove. Work that git will not take stays on disk, where `git worktree list` shows it. */
  async save(message: string): Promise<boolean> {
    try {
      if (existsSync(this.path)) await this.commit(message);
      return true;
    } catch (error) {
      if (error instanceof YardmasterError || error instanceof AttemptFailure) return false;
      throw error;
    }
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
  async remove(keep: Keep): Promise<string | null> {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
    // 128: git never came to know of it.
    await this.repository.text(["worktree", "remove", "--force", "--force", this.path], { accept: [128] });
    const branch = await this.#settleBranch(keep);
    for (const ending of ["json", "new"]) rmSync(`${this.path}.${ending}`, { force: true });
    return branch;
  }

  async #settleBranch(keep: Keep): Promise<string | null> {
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

  #changedFiles(): Promise<string[]> {
    return this.git.list(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
  }

  async #stageWork({ copied, setUp }: Notes): Promise<void> {
    const copies = new Set(copied);
    const work = (await this.#changedFiles()).filter(
      (file) => !copies.has(file) && setUp[file] !== this.#timeOf(file),
    );
    // Git lists a repository within this one as a folder, and would commit a link to it without its files.
    const nested = work.filter((file) => file.endsWith("/"));
    if (nested.length > 0) {
      throw new AttemptFailure(
        `A git repository of its own cannot be committed: ${mention(nested, 5)}. The work stays in ${this.path}.`,
      );
    }
    // Deletions go first, as a file may have given way to a folder.
    const deleted = new Set(await this.git.list(["diff-files", "-z", "--name-only", "--diff-filter=D"]));
    await this.#updateIndex(
      ["--force-remove"],
      work.filter((file) => deleted.has(file)),
    );
    await this.#updateIndex(
      ["--add", "--remove", "--replace"],
      work.filter((file) => !deleted.has(file)),
    );
  }

  /** The command may have staged or committed copied files itself. Commits that hold one are folded into the next. */
  async #withdrawCopies({ copied, start }: Notes): Promise<void> {
    if (copied.length === 0) return;
    await this.#updateIndex(
      ["--force-remove"],
      copied.map((file) => file.replace(/\/$/, "")),
    );
    const log = ["log", "-z", "-m", "--format=", "--name-only", "--no-renames", "--no-show-signature"];
    const committed = new Set(await this.git.list([...log, `${start}..HEAD`, "--"]));
    if (copied.some((file) => committed.has(file))) await this.git.text(["update-ref", "HEAD", start]);
  }

  async #updateIndex(flags: readonly string[], files: readonly string[]): Promise<void> {
    if (files.length === 0) return;
    await this.git.text(["update-index", ...flags, "-z", "--stdin"], {
      input: files.map((file) => `${file}\0`),
    });
  }

  #timeOf(file: string): number {
    const path = join(this.path, file);
    // Throws nothing even where a folder on the way has become a file.
    const isReachable = existsSync(`${dirname(path)}/.`);
    return (isReachable && lstatSync(path, { throwIfNoEntry: false })?.ctimeMs) || 0;
  }

  #note(notes: Notes): void {
    this.#notes = notes;
    writeFileSync(`${this.path}.new`, JSON.stringify(notes));
    renameSync(`${this.path}.new`, `${this.path}.json`);
  }
}
