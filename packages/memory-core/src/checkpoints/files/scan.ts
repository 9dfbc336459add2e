import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../../errors.js";
import { type BytePath, childOf, onDisk, toBytePath, toText } from "./byte-path.js";
import { isGone, modeOf, RESTORE_TEMPORARY, whyUnsaveable } from "./disk-file.js";
import { emptyManifest, gitKeepsMode, type Manifest } from "./manifest.js";
import type { ObjectStore } from "./object-store.js";
import { type OffLimits, offLimitsIn } from "./off-limits.js";
import { Repository } from "./repository.js";
import type { Head, SnapshotsOptions } from "./types.js";

export interface Scan<Visitor> {
  visitor: Visitor;
  manifest: Manifest;
  head: Head | null;
}

export interface FileVisitor {
  /**
   * Offered each path first. For a file known to be unchanged, returns its mode ("ordinary" for
   * one that git keeps), which spares a look at it.
   */
  carryOver(path: BytePath): number | "ordinary" | undefined;
  /** Gets every other file. */
  visit(path: BytePath, stats: Stats): void;
}

/**
 * Visits every file that belongs in a snapshot. Git only says what is ignored; the walk is done
 * here, as git passes over unreadable folders and nested repositories.
 */
export async function scanWorkspace<Visitor extends FileVisitor>(
  options: SnapshotsOptions,
  store: ObjectStore,
  prepareVisitor: () => Promise<Visitor>,
): Promise<Scan<Visitor>> {
  const repository = await Repository.around(options.workspace, options.env);
  const [ignored, head, visitor] = await Promise.all([
    repository?.ignored() ?? ignoredWithoutRepository(options, store),
    repository?.head(),
    prepareVisitor(),
  ]);
  const rules = ignored ?? (await ignoredWithoutRepository(options, store));
  const manifest = await new Scanner(options, visitor).scan(repository, new Set(rules));
  return { manifest, head: head ?? null, visitor };
}

/** The object store stands in as a repository that tracks nothing. */
async function ignoredWithoutRepository(
  { workspace, env }: SnapshotsOptions,
  store: ObjectStore,
): Promise<BytePath[]> {
  const ignored = await new Repository({ top: workspace, gitDir: store.folder }, env).ignored();
  if (ignored) return ignored;
  throw new YardmasterError(
    "GIT_FAILED",
    `git cannot read the ignore rules for ${workspace}.`,
    "Run `git config --list` to check git's configuration.",
  );
}

class Scanner {
  readonly #manifest = emptyManifest();
  readonly #nested: { folder: BytePath; names: BytePath[]; outerIgnored: Set<BytePath> }[] = [];
  readonly #offLimits: OffLimits;
  readonly #options: SnapshotsOptions;
  readonly #visitor: FileVisitor;

  constructor(options: SnapshotsOptions, visitor: FileVisitor) {
    this.#offLimits = offLimitsIn(options);
    this.#options = options;
    this.#visitor = visitor;
  }

  async scan(repository: Repository | undefined, ignored: Set<BytePath>): Promise<Manifest> {
    const { workspace, env } = this.#options;
    this.#visitAll("", this.#list(""), ignored);

    // Repositories found on the way join the end of this list.
    for (const { folder, names, outerIgnored } of this.#nested) {
      const nested = new Repository({ top: join(workspace, toText(folder)) }, env);
      if (await this.#isOtherWorktree(folder, nested, repository)) {
        this.#manifest.leftOut.set(folder, "other-worktree");
        continue;
      }
      const own = (await nested.ignored())?.map((path) => childOf(folder, path));
      this.#visitAll(folder, names, own ? new Set(own) : outerIgnored);
    }
    return this.#manifest;
  }

  /** A worktree kept inside the checkout is another agent's workspace, not part of this one. */
  async #isOtherWorktree(folder: BytePath, nested: Repository, outer?: Repository): Promise<boolean> {
    if (!outer || this.#lstat(childOf(folder, ".git"))?.isDirectory()) return false;
    const [theirs, ours] = await Promise.all([nested.commonFolder(), outer.commonFolder()]);
    return theirs !== undefined && theirs === ours;
  }

  #visitAll(folder: BytePath, names: BytePath[], ignored: Set<BytePath>): void {
    const { leftOut, modes } = this.#manifest;
    for (const name of names) {
      const path = childOf(folder, name);
      if (name === ".git" || this.#offLimits(path)) continue;
      if (name === RESTORE_TEMPORARY) leftOut.set(path, "litter");
      else if (ignored.has(path)) leftOut.set(path, "ignored");
      else {
        const mode = this.#visitor.carryOver(path) ?? this.#examine(path, name, ignored);
        if (typeof mode === "number" && !gitKeepsMode(mode)) modes.set(path, mode);
      }
    }
  }

  /** Returns the entry's mode if it is a file to save. */
  #examine(path: BytePath, name: BytePath, ignored: Set<BytePath>): number | undefined {
    const stats = this.#lstat(path);
    if (!stats) return undefined;
    const isFolder = stats.isDirectory();
    const reason = isReservedByGit(name, stats) ? "reserved-name" : !isFolder && whyUnsaveable(stats);
    if (reason) this.#manifest.leftOut.set(path, reason);
    else if (isFolder) this.#enter(path, stats, ignored);
    else {
      this.#visitor.visit(path, stats);
      return modeOf(stats);
    }
    return undefined;
  }

  #enter(folder: BytePath, stats: Stats, ignored: Set<BytePath>): void {
    let names: BytePath[];
    try {
      names = this.#list(folder);
    } catch (error) {
      this.#noteFailure(folder, error);
      return;
    }
    this.#manifest.folders.set(folder, modeOf(stats));
    if (!names.includes(".git")) this.#visitAll(folder, names, ignored);
    else if (toBytePath(toText(folder)) === folder)
      this.#nested.push({ folder, names, outerIgnored: ignored });
    // Git cannot be started in a folder whose name is not UTF-8, so its rules cannot be read.
    else this.#manifest.leftOut.set(folder, "unreadable");
  }

  #list(folder: BytePath): BytePath[] {
    return readdirSync(onDisk(this.#options.workspace, folder), "latin1");
  }

  #lstat(path: BytePath): Stats | undefined {
    try {
      return lstatSync(onDisk(this.#options.workspace, path));
    } catch (error) {
      this.#noteFailure(path, error);
      return undefined;
    }
  }

  #noteFailure(path: BytePath, error: unknown): void {
    if (!isGone(error)) this.#manifest.leftOut.set(path, "unreadable");
  }
}

/** Names that git refuses to put in a tree. */
function isReservedByGit(name: BytePath, stats: Stats): boolean {
  return name[0] === "." && (stats.isSymbolicLink() ? /^\.git(modules)?$/i : /^\.git$/i).test(name);
}
