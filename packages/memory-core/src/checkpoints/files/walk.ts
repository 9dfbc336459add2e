import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { type BytePath, childOf, onDisk, toBytePath, toText } from "./byte-path.js";
import type { ChangeFinder, Entry } from "./change-finder.js";
import { isGone, modeOf, RESTORE_TEMPORARY, whyUnsaveable } from "./disk-file.js";
import { foldersWithTrueTimes } from "./folder-times.js";
import type { FolderContents } from "./listing.js";
import type { Manifest } from "./manifest.js";
import { type OffLimits, offLimitsIn } from "./off-limits.js";
import { Repository } from "./repository.js";
import type { SnapshotsOptions } from "./types.js";

/** Equals nothing, so the folder is always read. */
const NO_STAMP = Number.NaN;
const HOLDS_GIT = /(^|\/)\.git(\/|$)/;

/** Git only says what is ignored. The walk is done here, as git passes over unreadable folders and nested repositories. */
export class Walk {
  readonly manifest: Omit<Manifest, "modes"> = { folders: new Map(), leftOut: new Map() };
  readonly #nested: { folder: BytePath; contents: FolderContents; outerIgnored: Set<BytePath> }[] = [];
  readonly #seenAhead = new Map<BytePath, Stats>();
  readonly #offLimits: OffLimits;
  readonly #hasTrueTimes: (folder: Stats) => boolean;
  readonly #options: SnapshotsOptions;
  readonly #found: ChangeFinder;

  constructor(options: SnapshotsOptions, found: ChangeFinder) {
    this.#offLimits = offLimitsIn(options);
    this.#hasTrueTimes = foldersWithTrueTimes(options.workspace);
    this.#options = options;
    this.#found = found;
  }

  /** Looks at what the last capture had to, which takes no ignore rules and so need not wait for git. */
  lookAhead(): void {
    const { last } = this.#found;
    for (const path of [...(last?.listings.keys() ?? []), ...(last?.unindexed ?? [])]) {
      try {
        this.#seenAhead.set(path, lstatSync(onDisk(this.#options.workspace, path)));
      } catch {
        // The walk looks again, if it gets there.
      }
    }
  }

  async run(repository: Repository | undefined, ignored: BytePath[]): Promise<void> {
    const { workspace, env } = this.#options;
    const names = this.#list("").filter((name) => !this.#offLimits(name));
    this.#visitAll("", { stamp: NO_STAMP, names: names.join("/") }, this.#ignoring(ignored));

    // Repositories found on the way join the end of this list.
    for (const { folder, contents, outerIgnored } of this.#nested) {
      const nested = new Repository({ top: join(workspace, toText(folder)) }, env);
      if (await this.#isOtherWorktree(folder, nested, repository)) {
        this.manifest.leftOut.set(folder, "other-worktree");
        continue;
      }
      const own = (await nested.ignored())?.map((path) => childOf(folder, path));
      this.#visitAll(folder, contents, own ? this.#ignoring(own) : outerIgnored);
    }
  }

  /** A new rule can cover a file that has not changed. */
  #ignoring(paths: BytePath[]): Set<BytePath> {
    this.#found.doubt(paths);
    return new Set(paths);
  }

  /** A worktree kept inside the checkout is another agent's workspace, not part of this one. */
  async #isOtherWorktree(folder: BytePath, nested: Repository, outer?: Repository): Promise<boolean> {
    if (!outer || this.#lstat(childOf(folder, ".git"))?.isDirectory()) return false;
    const [theirs, ours] = await Promise.all([nested.commonFolder(), outer.commonFolder()]);
    return theirs !== undefined && theirs === ours;
  }

  #visitAll(folder: BytePath, contents: FolderContents, ignored: Set<BytePath>): void {
    const { leftOut } = this.manifest;
    for (const entry of this.#found.enter(folder, contents)) {
      const { path, name } = entry;
      if (name === ".git" || this.#offLimits(path)) continue;
      if (name === RESTORE_TEMPORARY) leftOut.set(path, "litter");
      else if (ignored.has(path)) leftOut.set(path, "ignored");
      else this.#examine(entry, ignored);
    }
  }

  #examine(entry: Entry, ignored: Set<BytePath>): void {
    const { path, name } = entry;
    const stats = this.#seenAhead.get(path) ?? this.#lstat(path);
    if (!stats) return;
    const isFolder = stats.isDirectory();
    const reason = isReservedByGit(name, stats) ? "reserved-name" : !isFolder && whyUnsaveable(stats);
    if (reason) this.manifest.leftOut.set(path, reason);
    else if (isFolder) this.#enter(path, stats, ignored);
    else this.#found.visit(entry, stats);
  }

  #enter(folder: BytePath, stats: Stats, ignored: Set<BytePath>): void {
    const stamp = this.#hasTrueTimes(stats) ? this.#found.stampOf(stats) : NO_STAMP;
    let contents: FolderContents;
    try {
      contents = { stamp, names: this.#found.knownNames(folder, stamp) ?? this.#list(folder).join("/") };
    } catch (error) {
      this.#noteFailure(folder, error);
      return;
    }
    this.manifest.folders.set(folder, modeOf(stats));
    if (!HOLDS_GIT.test(contents.names)) this.#visitAll(folder, contents, ignored);
    else if (toBytePath(toText(folder)) === folder)
      this.#nested.push({ folder, contents, outerIgnored: ignored });
    // Git cannot be started in a folder whose name is not UTF-8, so its rules cannot be read.
    else this.manifest.leftOut.set(folder, "unreadable");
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
    if (!isGone(error)) this.manifest.leftOut.set(path, "unreadable");
  }
}

/** Names that git refuses to put in a tree. */
function isReservedByGit(name: BytePath, stats: Stats): boolean {
  return name[0] === "." && (stats.isSymbolicLink() ? /^\.git(modules)?$/i : /^\.git$/i).test(name);
}
