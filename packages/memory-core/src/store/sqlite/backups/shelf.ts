import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** A log, a copy, or what a killed process left of one. Anything else in the folder is the user's. */
const OUR_FILE = /^\d+\.(log|db|db\.partial(-journal)?)$/;

/**
 * The folder of a store's automatic backups. Each generation has a copy of the store, `N.db`, and the log of what
 * changed between the one before and it, `N.log`. What has changed since the last is in `latest.log`.
 */
export class Shelf {
  readonly folder: string;
  readonly latestLog: string;

  constructor(store: string) {
    this.folder = `${store}.backups`;
    this.latestLog = join(this.folder, "latest.log");
  }

  copyOf(generation: number): string {
    return join(this.folder, `${generation}.db`);
  }

  logBefore(generation: number): string {
    return join(this.folder, `${generation}.log`);
  }

  /** The generations that have a file of this kind, oldest first. */
  with(kind: "db" | "log"): number[] {
    return this.#names()
      .filter((name) => name === `${Number.parseInt(name, 10)}.${kind}`)
      .map((name) => Number.parseInt(name, 10))
      .sort((one, other) => one - other);
  }

  get newestGeneration(): number {
    return Math.max(0, ...this.with("db"), ...this.with("log"));
  }

  /** Removes all that recovering from this generation, or a later one, does not need. */
  dropBefore(generation: number): void {
    for (const name of this.#names()) {
      if (Number.parseInt(name, 10) < generation || name === `${generation}.log`)
        rmSync(join(this.folder, name), { force: true });
    }
  }

  #names(): string[] {
    return existsSync(this.folder) ? readdirSync(this.folder).filter((name) => OUR_FILE.test(name)) : [];
  }
}

export function hasBackup(store: string): boolean {
  return new Shelf(store).with("db").length > 0;
}
