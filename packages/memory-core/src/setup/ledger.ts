import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { FileRecord } from "@yardmaster/platforms/install";
import { lock } from "proper-lockfile";
import { YardmasterError } from "../errors.js";
import { writingIn } from "../project/memory-folder.js";
import { projectsFolder } from "../project/registry.js";
import { readTextFile, writeTextFile } from "../project/text-file.js";

/** One platform, or the git guard, set up in one place. */
export interface Installation {
  platform: string;
  /** The workspace, the repository for the guard, or null for the user's own settings. */
  root: string | null;
  launcher: readonly string[];
  settingsFile: string | undefined;
}

/** All that was installed for this user, so that it can be taken out exactly. */
export interface Ledger {
  installations: Record<string, Installation>;
  files: Record<string, FileRecord>;
  /** The folders that were made. */
  folders: string[];
}

export function ownerOf({ platform, root }: Pick<Installation, "platform" | "root">): string {
  return `${platform} ${root ?? "global"}`;
}

export function setupFolder(home: string): string {
  return join(projectsFolder(home), "..", "setup");
}

function ledgerFile(home: string): string {
  return join(setupFolder(home), "installed.json");
}

export function readLedger(home: string): Ledger {
  const text = readTextFile(ledgerFile(home));
  try {
    return { installations: {}, files: {}, folders: [], ...JSON.parse(text || "{}") };
  } catch {
    throw new YardmasterError(
      "BAD_FILE",
      `${ledgerFile(home)}, the record of what was installed, is not valid JSON.`,
      "Mend it, or move it away: `yd uninstall` then finds its entries by name.",
    );
  }
}

export function writePrivately(file: string, text: string): void {
  writeTextFile(file, text, 0o600);
}

export function saveLedger(home: string, ledger: Ledger): void {
  writePrivately(ledgerFile(home), `${JSON.stringify(ledger)}\n`);
}

export function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(dirname(folder)), folder];
}

/** Removes those that are empty, the deepest first, and returns the others. */
function removeEmpty(folders: readonly string[]): string[] {
  for (const folder of folders.toSorted().reverse())
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  return [...new Set(folders)].filter((folder) => existsSync(folder));
}

/** Lets one process at a time change the ledger and its files. With nothing installed, no trace of it stays. */
export async function changeLedger<Result>(home: string, work: (ledger: Ledger) => Result): Promise<Result> {
  const folder = setupFolder(home);
  const made = missingFolders(folder);
  writingIn(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  const retries = { retries: 150, minTimeout: 20, maxTimeout: 200 };
  const release = await lock(ledgerFile(home), { realpath: false, retries });
  try {
    const ledger = readLedger(home);
    ledger.folders.push(...made);
    const result = work(ledger);
    ledger.folders = removeEmpty(ledger.folders);
    if (Object.keys({ ...ledger.installations, ...ledger.files }).length > 0) saveLedger(home, ledger);
    else {
      rmSync(ledgerFile(home), { force: true });
      made.push(...ledger.folders);
    }
    return result;
  } finally {
    await release();
    removeEmpty(made);
  }
}
