import type { Stats } from "node:fs";
import { type BytePath, childOf, nameOf, parentOf } from "./byte-path.js";
import { modeOf } from "./disk-file.js";
import {
  type FolderContents,
  type FolderListing,
  filesIn,
  type Listings,
  NOT_SAVED,
  namesIn,
  relist,
} from "./listing.js";
import { fingerprint, type StatCache } from "./stat-cache.js";
import { isIndexable } from "./stat-index.js";

/** A name in a folder, which counts as not saved until it is visited. */
export interface Entry {
  path: BytePath;
  name: BytePath;
  listing: FolderListing;
  place: number;
}

/** Sorts a scan's files into those that are as last captured and those that must be read. */
export class ChangeFinder {
  readonly last: StatCache | undefined;
  /** A folder whose names are the same keeps its last listing, which is updated in place. */
  readonly listings: Listings = new Map();
  /** The files that the stat index did not vouch for, and how many of them a new one could. */
  readonly examined = new Set<BytePath>();
  indexable = 0;
  /** The files to read. */
  readonly changed: (Entry & { mode: number })[] = [];
  fileCount = 0;
  readonly #startedAt: number;
  /** Files of the last capture that await a visit, or whose names have gone. */
  readonly #missing = new Set<BytePath>();
  /** By folder, the names that need a look. Undefined while all do. */
  #doubted: Map<BytePath, Set<BytePath>> | undefined;

  constructor(last: StatCache | undefined, startedAt: number) {
    this.last = last;
    this.#startedAt = startedAt;
  }

  /** Takes the stat index's word for every file that it holds, but for these. */
  trustIndexExcept(touched: Iterable<BytePath>): void {
    if (!this.last?.unindexed) return;
    this.#doubted = new Map();
    this.doubt(this.last.unindexed);
    this.doubt(touched);
  }

  /** Keeps these paths from being carried over. */
  doubt(paths: Iterable<BytePath>): void {
    if (!this.#doubted) return;
    for (const path of paths) {
      const folder = parentOf(path);
      this.#doubted.set(folder, (this.#doubted.get(folder) ?? new Set<BytePath>()).add(nameOf(path)));
    }
  }

  stampOf(folder: Stats): number {
    return fingerprint(folder, this.#startedAt);
  }

  /** The last capture's names, if none has come or gone since. */
  knownNames(folder: BytePath, stamp: number): string | undefined {
    const last = this.last?.listings.get(folder);
    return last?.stamp === stamp ? last.names : undefined;
  }

  /** Carries over a folder's unchanged files, and returns its other entries. */
  enter(folder: BytePath, contents: FolderContents): Entry[] {
    const listing = this.#listingOf(folder, contents);
    this.listings.set(folder, listing);
    const doubted = this.#doubted?.get(folder);
    const isQuiet = this.#doubted && !doubted && !listing.modes.includes(NOT_SAVED);

    const entries: Entry[] = [];
    (isQuiet ? [] : namesIn(listing)).forEach((name, place) => {
      const wasSaved = listing.modes[place] !== NOT_SAVED;
      if (wasSaved && this.#doubted && !doubted?.has(name)) return;
      const path = childOf(folder, name);
      if (wasSaved) this.#missing.add(path);
      listing.modes[place] = NOT_SAVED;
      entries.push({ path, name, listing, place });
    });
    this.fileCount += listing.modes.length - entries.length;
    return entries;
  }

  #listingOf(folder: BytePath, contents: FolderContents): FolderListing {
    const last = this.last?.listings.get(folder);
    if (last?.names === contents.names) {
      last.stamp = contents.stamp;
      return last;
    }
    if (last) {
      const staying = new Set(namesIn(contents));
      for (const [name] of filesIn(last)) if (!staying.has(name)) this.#missing.add(childOf(folder, name));
    }
    return relist(last, contents);
  }

  /** Counts an entry among the files to save. */
  visit(entry: Entry, stats: Stats): void {
    const { path, listing, place } = entry;
    const current = fingerprint(stats, this.#startedAt);
    const mode = modeOf(stats);
    const wasSaved = this.#missing.delete(path);
    if (!wasSaved || current !== listing.fingerprints[place]) this.changed.push({ ...entry, mode });
    listing.fingerprints[place] = current;
    listing.modes[place] = mode;
    this.fileCount++;
    this.examined.add(path);
    if (!Number.isNaN(current) && isIndexable(stats.ctimeMs, this.#startedAt)) this.indexable++;
  }

  /** Takes back a visit. */
  forget({ listing, place }: Entry): void {
    listing.modes[place] = NOT_SAVED;
    this.fileCount--;
  }

  /** The last capture's files that are not in this one. */
  vanished(): BytePath[] {
    const paths = [...this.#missing];
    this.last?.listings.forEach((last, folder) => {
      if (!this.listings.has(folder)) for (const [name] of filesIn(last)) paths.push(childOf(folder, name));
    });
    return paths;
  }

  fingerprints(): Map<BytePath, number> {
    const fingerprints = new Map<BytePath, number>();
    for (const [folder, listing] of this.listings)
      for (const [name, , print] of filesIn(listing)) fingerprints.set(childOf(folder, name), print);
    return fingerprints;
  }
}
