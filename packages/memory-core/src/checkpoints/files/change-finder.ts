import type { Stats } from "node:fs";
import type { BytePath } from "./byte-path.js";
import { modeOf } from "./disk-file.js";
import type { FileVisitor } from "./scan.js";
import { fingerprint, type StatCache } from "./stat-cache.js";
import { isIndexable } from "./stat-index.js";

/** Sorts a scan's files into those that are as last captured and those that must be read. */
export class ChangeFinder implements FileVisitor {
  readonly last: StatCache | undefined;
  readonly fingerprints = new Map<BytePath, number>();
  /** The files that the stat index did not vouch for, and how many of them a new one could. */
  readonly examined = new Set<BytePath>();
  indexable = 0;
  /** The files to read, with their modes. */
  readonly changed = new Map<BytePath, number>();
  #metAgain = 0;
  readonly #touched: Set<BytePath> | undefined;
  readonly #startedAt: number;

  constructor(last: StatCache | undefined, touched: Set<BytePath> | undefined, startedAt: number) {
    this.last = last;
    this.#touched = touched;
    this.#startedAt = startedAt;
  }

  carryOver(path: BytePath): number | "ordinary" | undefined {
    const { last } = this;
    if (!last?.unindexed || !this.#touched || this.#touched.has(path) || last.unindexed.has(path))
      return undefined;
    const known = last.fingerprints.get(path);
    if (known === undefined) return undefined;
    this.#metAgain++;
    this.fingerprints.set(path, known);
    return last.modes.get(path) ?? "ordinary";
  }

  visit(path: BytePath, stats: Stats): void {
    const current = fingerprint(stats, this.#startedAt);
    this.fingerprints.set(path, current);
    this.examined.add(path);
    if (!Number.isNaN(current) && isIndexable(stats.ctimeMs, this.#startedAt)) this.indexable++;
    const known = this.last?.fingerprints.get(path);
    if (known !== undefined) this.#metAgain++;
    if (current !== known) this.changed.set(path, modeOf(stats));
  }

  /** The last capture's files that the scan did not meet. */
  vanished(): BytePath[] {
    if (!this.last || this.#metAgain === this.last.fingerprints.size) return [];
    return [...this.last.fingerprints.keys()].filter((path) => !this.fingerprints.has(path));
  }
}
