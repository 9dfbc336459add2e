import {
  appendFileSync,
  chmodSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { writeFailure, YardmasterError } from "../errors.js";

const STORE_FILE = "yardmaster.db";
export const LOCAL_FOLDER = ".yardmaster";
/** What belongs to this machine, and so to neither git nor a checkpoint. */
export const MACHINE_FILES: readonly string[] = [`${STORE_FILE}*`, LOCAL_FOLDER];

const OWNER_ONLY = 0o700;
const STICKY = 0o1000;

export function storeFile(memoryFolder: string): string {
  return join(memoryFolder, STORE_FILE);
}

/** Marks a memory folder whose store is on a server. */
export function serverNote(memoryFolder: string): string {
  return join(memoryFolder, LOCAL_FOLDER, "server.json");
}

export function unwritableFolder(folder: string, cause: unknown): YardmasterError {
  return writeFailure(
    `The memory folder ${folder} cannot be written`,
    cause,
    `Allow writes to ${folder}, in its permissions or in the agent's sandbox. Reading needs them too.`,
  );
}

/** Runs `work`, which writes in `folder`, and names that folder if the system refuses. */
export function writingIn<Result>(folder: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof YardmasterError ? error : unwritableFolder(folder, error);
  }
}

/** Whether a memory folder has this file, or a link by its name. A folder that cannot be searched is an error. */
export function hasEntry(file: string): boolean {
  return writingIn(dirname(file), () => lstatSync(file, { throwIfNoEntry: false })) !== undefined;
}

/** The private folder for this machine's snapshots, locks and caches, made when first needed. */
export function localFolder(memoryFolder: string): string {
  const folder = join(memoryFolder, LOCAL_FOLDER);
  writingIn(memoryFolder, () => mkdirSync(folder, { recursive: true, mode: OWNER_ONLY }));
  return folder;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Readies a memory folder for its first store. */
export function prepareMemoryFolder(folder: string, workspace: string): void {
  writingIn(folder, () => {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    // A folder that holds the user's work, or is shared like /tmp, is not ours to change.
    const found = lstatSync(folder);
    if (!isWithin(realpathSync.native(folder), workspace) && (found.mode & STICKY) === 0) {
      if (found.isDirectory() && found.uid === process.getuid?.()) chmodSync(folder, found.mode & OWNER_ONLY);
      keepOutOfGit(
        folder,
        MACHINE_FILES.map((name) => `/${name}`),
      );
    }
  });
}

/** Adds the lines that the folder's `.gitignore` lacks. A link may have come with a clone, and is not followed. */
export function keepOutOfGit(folder: string, lines: readonly string[]): void {
  const file = join(folder, ".gitignore");
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const present = existsSync(file) ? readFileSync(file, "utf8") : "";
  const missing = lines.filter((line) => !present.split(/\r?\n/).includes(line));
  const separator = present === "" || present.endsWith("\n") ? "" : "\n";
  if (missing.length > 0) appendFileSync(file, `${separator}${missing.join("\n")}\n`);
}

/** SQLite would make the file readable by all; its companion files copy this one's mode. */
export function createPrivately(file: string): void {
  closeSync(openSync(file, "wx", 0o600));
}
