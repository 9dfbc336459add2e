import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, relative, sep } from "node:path";
import { YardmasterError } from "../../errors.js";
import { hasCommit, type Position } from "../../git/head.js";
import { badInput } from "../../input/limits.js";
import { slugOf } from "../../input/slug.js";
import { DAY } from "../../input/time.js";
import { findWorkTree } from "../../project/git-layout.js";
import { localFolder } from "../../project/memory-folder.js";
import { workspaceGlob } from "../../project/paths.js";
import type { Workspace } from "../../project/types.js";
import type { Setting } from "../../session.js";
import { withFileLock } from "../../store/file-lock.js";
import { shortHash } from "../../store/ids.js";
import { Turns } from "../../store/turns.js";
import type { Assignment } from "../ledger.js";
import type { RunFolder } from "../run-folder.js";
import { AttemptFailure, type Site, type Sites } from "../site.js";
import type { WorktreeOptions } from "../types.js";
import { Git } from "./git.js";
import { IntegrationBranch } from "./integration.js";
import { clearScratch, type Scratch } from "./scratch.js";
import { Worktree } from "./worktree.js";

const DEFAULT_BRANCH = "yd/integration";
const SUBJECT_LENGTH = 100;

/** Gives each attempt a worktree from the integration branch, and merges its work back. */
export class Worktrees implements Sites {
  readonly #merges = new Turns();
  // Git fails on meeting a worktree that is half made or half removed.
  readonly #bookkeeping = new Turns();

  private constructor(
    private readonly setting: Setting,
    private readonly options: WorktreeOptions,
    private readonly git: Git,
    private readonly integration: IntegrationBranch,
    private readonly scratch: Scratch,
  ) {}

  static async open(setting: Setting, options: WorktreeOptions, run: RunFolder): Promise<Worktrees> {
    const repository = findWorkTree(setting.workspace.path);
    if (repository === undefined) {
      throw badInput(
        `${setting.workspace.path} is in no git repository.`,
        "Run `git init` and commit, or run without worktrees.",
      );
    }
    const inside = relative(repository, setting.workspace.path).replaceAll(sep, "/");
    const copy = (options.copy ?? []).map((glob) => posix.join(inside, workspaceGlob(setting, glob)));
    const git = await Git.at(repository, setting.env);
    const integration = await IntegrationBranch.open(
      git,
      options.branch ?? DEFAULT_BRANCH,
      options.base ?? "HEAD",
    );
    const scratch = {
      repository,
      folder: realpathSync.native(mkdtempSync(join(setting.env.TMPDIR || tmpdir(), `yardmaster-${run.id}-`))),
    };
    run.write("scratch", scratch);
    return new Worktrees(setting, { ...options, copy }, git, integration, scratch);
  }

  get branch(): string {
    return this.integration.name;
  }

  /** The workspace that the journal puts this run's changes down to. */
  get identity(): Workspace {
    return { path: `${this.scratch.repository}@${this.branch}`, fingerprint: null };
  }

  async open({ task, attempt, dependencies }: Assignment): Promise<Site> {
    const worktree = new Worktree(this.git, join(this.scratch.folder, attempt.id));
    const branch = `yd/attempts/${[slugOf(task.id), attempt.id].filter(Boolean).join("-")}`;
    await this.#bookkeeping.take(async () => worktree.create(branch, await this.integration.tip()));
    const workspace = join(worktree.path, relative(this.scratch.repository, this.setting.workspace.path));
    const subject = `${task.id}: ${task.title.split("\n", 1)[0]}`.slice(0, SUBJECT_LENGTH);
    let hasLanded = false;

    return {
      cwd: workspace,
      workspace,
      prepare: async (run) => {
        await worktree.checkOut();
        for (const { id, commit, branch } of dependencies)
          if (branch !== this.branch) await this.#bringIn(worktree, id, commit);
        mkdirSync(workspace, { recursive: true });
        const copied = await worktree.copyIn(this.options.copy ?? []);
        if (this.options.setup !== undefined) await run("set-up", this.options.setup);
        await worktree.markPrepared(copied);
      },
      land: async (check) => {
        await worktree.commit(subject).catch(failAttempt);
        const position = await this.#merge(worktree, branch, subject, check);
        hasLanded = true;
        return position;
      },
      leave: async ({ keepEvenIfEmpty }) => {
        const isSaved = await worktree.commit(`${subject} (unfinished)`).then(
          () => true,
          () => false,
        );
        if (!isSaved) return branch;
        return this.#bookkeeping.take(() =>
          worktree.remove(hasLanded ? "never" : keepEvenIfEmpty ? "always" : "if it has work"),
        );
      },
    };
  }

  async close(): Promise<void> {
    await clearScratch(this.scratch, this.setting.env);
  }

  /** A dependency may have been done by hand on the base, after the integration branch left it. */
  async #bringIn(worktree: Worktree, id: string, commit: string): Promise<void> {
    const { env } = this.setting;
    if (
      (await hasCommit(worktree.path, env, commit)) ||
      !(await hasCommit(worktree.path, env, commit, this.integration.base))
    )
      return;
    await worktree.merge(commit, `Merge the work of ${id}`).catch(failAttempt);
  }

  /** One at a time, across runs too, so that the check passes on exactly what the branch becomes. */
  #merge(worktree: Worktree, branch: string, subject: string, check: () => Promise<void>): Promise<Position> {
    const file = join(
      localFolder(this.setting.location.folder),
      `merge-${shortHash(this.identity.path)}.lock`,
    );
    return this.#merges.take(() =>
      withFileLock({ file, what: `the branch ${this.branch}`, patienceMs: DAY }, async () => {
        const tip = await this.integration.tip();
        await worktree.git.text(["checkout", "--quiet", "--detach", tip]).catch(failAttempt);
        const commit = await worktree.merge(`refs/heads/${branch}`, `Merge ${subject}`).catch(failAttempt);
        await check();
        await this.#bookkeeping.take(() => this.integration.move(tip, commit));
        return { branch: this.branch, commit };
      }),
    );
  }
}

/** What a command does to its own worktree fails its task, not the run. */
function failAttempt(error: unknown): never {
  throw error instanceof YardmasterError && error.code === "GIT_FAILED"
    ? new AttemptFailure(error.message)
    : error;
}
