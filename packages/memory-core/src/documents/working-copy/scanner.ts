import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import type { DocumentKind } from "../records.js";
import { differences } from "./differences.js";
import type { Disk } from "./disk.js";
import { foldersOf, pathIn } from "./layout.js";
import type { Ledger } from "./ledger.js";

/** The system drops events without a word once its queue is full, so this many mean that it is time to scan. */
const MOST_EVENTS = 2000;

interface Watch {
  watchers: Map<string, FSWatcher>;
  touched: Set<string>;
  events: number;
}

/** Finds the files that differ from the ledger. A process that asks more than once goes on to watch the folders. */
export class Scanner {
  readonly #scanned = new Set<DocumentKind>();
  readonly #watches = new Map<DocumentKind, Watch>();

  constructor(private readonly disk: Disk) {}

  /** Lets the events of writes that have already happened come in. */
  async catchUp(): Promise<void> {
    // The first turn may end before the event loop has polled.
    for (let turn = 0; turn < 2 && this.#watches.size > 0; turn++) await new Promise(setImmediate);
  }

  /** Paths that are new, changed or gone. */
  changedFiles(ledger: Ledger, kind: DocumentKind): string[] {
    const folders = foldersOf([kind]).filter((folder) => this.disk.hasFolder(folder));
    const watching = this.#watches.get(kind);
    if (
      watching !== undefined &&
      watching.events < MOST_EVENTS &&
      String([...watching.watchers.keys()]) === String(folders)
    ) {
      watching.events = 0;
      for (const path of watching.touched)
        if (this.disk.signature(path) === ledger.at(path)?.signature) watching.touched.delete(path);
      return [...watching.touched];
    }
    // Only Linux reports a write before the writer's call returns.
    if (this.#scanned.has(kind) && process.platform === "linux") this.#watch(kind, folders);
    this.#scanned.add(kind);
    const changed = this.#scan(ledger, kind, folders);
    for (const path of changed) this.#watches.get(kind)?.touched.add(path);
    return changed;
  }

  /** Cheaper: it notices only that files have come or gone. */
  addedFiles(ledger: Ledger, kind: DocumentKind): string[] {
    if (this.#watches.has(kind) || this.#scanned.has(kind)) return this.changedFiles(ledger, kind);
    const count = this.disk.list(foldersOf([kind])).length;
    const changed = count === ledger.totals(kind).count ? [] : this.changedFiles(ledger, kind);
    this.#scanned.add(kind);
    return changed;
  }

  close(): void {
    for (const kind of this.#watches.keys()) this.#unwatch(kind);
  }

  #scan(ledger: Ledger, kind: DocumentKind, folders: readonly string[]): string[] {
    const paths = this.disk.list(folders);
    return differences(ledger, kind, paths, this.disk.signatures(paths));
  }

  #watch(kind: DocumentKind, folders: readonly string[]): void {
    this.#unwatch(kind);
    const watching: Watch = { watchers: new Map(), touched: new Set(), events: 0 };
    this.#watches.set(kind, watching);
    try {
      for (const folder of folders) {
        const watcher = watch(join(this.disk.root, folder), { persistent: false }, (_, name) => {
          watching.events++;
          if (name !== null && this.disk.isDocument(name)) watching.touched.add(pathIn(folder, name));
        });
        watching.watchers.set(
          folder,
          watcher.on("error", () => this.#unwatch(kind)),
        );
      }
    } catch {
      // The system allows only so many watches. Scanning is slower, and as right.
      this.#unwatch(kind);
    }
  }

  #unwatch(kind: DocumentKind): void {
    for (const watcher of this.#watches.get(kind)?.watchers.values() ?? []) watcher.close();
    this.#watches.delete(kind);
  }
}
