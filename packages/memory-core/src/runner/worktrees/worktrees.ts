import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix, relative, sep } from "node:path";
import { YardmasterError } from "../../errors.js";
import { hasCommit, type Position } from "../../git/head.js";
import { badInput } from "../../input/limits.js";
import { slugOf } from "../../input/slug.js";
import { findWorkTree } from "../../project/git-layout.js";
import { workspaceGlob } from "../../project/paths.js";
import type { Workspace } from "../../project/types.js";
import { expandBraces } from "../../reservations/glob.js";
import type { Setting } from "../../session.js";
import type { FinishedAt } from "../../tasks/commits.js";
import type { DependencyCommit } from "../../tasks/types.js";
import type { Assignment } from "../ledger.js";
import type { RunFolder } from "../run-folder.js";
import { AttemptFailure, type Site, type Sites } from "../site.js";
import type { WorktreeOptions } from "../types.js";
import { Git } from "./git.js";
import { IntegrationBranch } from "./integration.js";
import { type Locks, locksFor } from "./locks.js";
import { clearScratch, type Scratch } from "./scratch.js";
import { Worktree } from "./worktree.js";

const DEFAULT_BRANCH = "yd/integration";
const SUBJECT_LENGTH = 100;

/** Gives each attempt a worktree from the integration branch, and merges its work back. */
export class Worktrees implements Sites {
  private constructor(
    private readonly setting: Setting,
    private readonly options: WorktreeOptions,
    private readonly git: Git,
    private readonly integration: IntegrationBranch,
    private readonly scratch: Scratch,
    private readonly locks: Locks,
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
    const copy = (options.copy ?? [])
      .flatMap(expandBraces)
      .map((glob) => posix.join(inside, workspaceGlob(setting, glob)));
    const git = await Git.at(repository, setting.env);
    const branch = options.branch ?? DEFAULT_BRANCH;
    const locks = locksFor(setting.location.folder, branch);
    const integration = await IntegrationBranch.open(git, branch, options.base ?? "HEAD", locks);
    if (
      options.base !== undefined &&
      !(await hasCommit(repository, setting.env, integration.base, await integration.tip()))
    ) {
      throw badInput(
        `The branch ${branch} is left from an earlier run, and does not start from ${options.base}.`,
        "Name a new one with --branch, or leave out --base to carry on with it.",
      );
    }
    const scratch = {
      repository,
      folder: realpathSync.native(mkdtempSync(join(setting.env.TMPDIR || tmpdir(), `yardmaster-${run.id}-`))),
    };
    run.write("scratch", scratch);
    return new Worktrees(setting, { ...options, copy }, git, integration, scratch, locks);
  }

  get branch(): string {
    return this.integration.name;
  }

  /** The workspace that the journal puts this run's changes down to. */
  get identity(): Workspace {
    return { path: `${this.scratch.repository}@${this.branch}`, fingerprint: null };
  }

  async open({ task, attempt }: Assignment, commits: () => Promise<FinishedAt[]>): Promise<Site> {
    const dependencies = await commits();
    const worktree = new Worktree(this.git, join(this.scratch.folder, attempt.id));
    const branch = `yd/attempts/${[slugOf(task.id), attempt.id].filter(Boolean).join("-")}`;
    await this.locks.onWorktrees(async () => worktree.create(branch, await this.integration.tip()));
    const workspace = join(worktree.path, relative(this.scratch.repository, this.setting.workspace.path));
    const subject = `${task.id}: ${task.title.split("\n", 1)[0]}`.slice(0, SUBJECT_LENGTH);
    let hasLanded = false;

    return {
      cwd: workspace,
      workspace,
      prepare: async (run) => {
        await worktree.checkOut();
        for (const dependency of dependencies) await this.#bringIn(worktree, dependency);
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
        if (!(await worktree.save(`${subject} (unfinished)`))) return branch;
        return this.locks.onWorktrees(() =>
          worktree.remove(hasLanded ? "never" : keepEvenIfEmpty ? "always" : "if it has work"),
        );
      },
    };
  }

  async close(): Promise<void> {
    await this.locks.onWorktrees(() => clearScratch(this.scratch, this.setting.env));
  }

  /**
   * A dependency may have been done by hand, on the base or on a branch of its own. A commit that is on
   * neither has since been amended, squashed or dropped, and merging it would bring old work back.
   */
  async #bringIn(worktree: Worktree, { id, commit, branch }: DependencyCommit): Promise<void> {
    const isIn = (tip: string): Promise<boolean> => hasCommit(worktree.path, this.setting.env, commit, tip);
    if (branch === this.branch || (await isIn("HEAD"))) return;
    if ((await isIn(this.integration.base)) || (branch !== null && (await isIn(`refs/heads/${branch}`))))
      await worktree.merge(commit, `Merge the work of ${id}`).catch(failAttempt);
  }

  #merge(worktree: Worktree, branch: string, subject: string, check: () => Promise<void>): Promise<Position> {
    return this.locks.onBranch(async () => {
      const tip = await this.integration.tip();
      // The work is committed, so only what the set-up left can be in the way.
      await worktree.git.text(["checkout", "--quiet", "--force", "--detach", tip]).catch(failAttempt);
      const commit = await worktree.merge(`refs/heads/${branch}`, `Merge ${subject}`).catch(failAttempt);
      await check();
      await this.locks.onWorktrees(() => this.integration.move(tip, commit));
      return { branch: this.branch, commit };
    });
  }
}

/** What a command does to its own worktree fails its task, not the run. */
function failAttempt(error: unknown): never {
  throw error instanceof YardmasterError && error.code === "GIT_FAILED"
    ? new AttemptFailure(error.message)
    : error;
}
