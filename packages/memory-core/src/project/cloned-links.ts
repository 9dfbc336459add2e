import { existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { badInput } from "../input/limits.js";
import { Shelf } from "../store/sqlite/backups/shelf.js";
import { LOCAL_FOLDER, localFolder, storeFile, writingIn } from "./memory-folder.js";

/**
 * A memory folder in the checkout may have come with a clone, and a link among this machine's files there would
 * send our writes anywhere. Each copy of the folder is searched once.
 */
export function refuseClonedLinks(folder: string): void {
  const note = join(folder, LOCAL_FOLDER, "searched-for-links");
  const { ino, birthtimeNs } = lstatSync(folder, { bigint: true });
  const thisCopy = `${ino}-${birthtimeNs}`;
  if (lstatSync(note, { throwIfNoEntry: false })?.isFile() && readFileSync(note, "utf8") === thisCopy) return;

  const link = firstLink([join(folder, LOCAL_FOLDER), new Shelf(storeFile(folder)).folder]);
  if (link !== undefined) {
    throw badInput(
      `${link} is a link, which Yardmaster never makes there, and which may have come with a clone.`,
      "Remove the link, then try again.",
    );
  }
  localFolder(folder);
  writingIn(folder, () => writeFileSync(note, thisCopy, { mode: 0o600 }));
}

function firstLink(paths: string[]): string | undefined {
  for (const path of paths) {
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (found?.isSymbolicLink()) return path;
    // A runner's worktree may hold the project's own links, and git clones no entry called .git.
    if (found?.isDirectory() && !existsSync(join(path, ".git")))
      for (const name of readdirSync(path)) paths.push(join(path, name));
  }
  return undefined;
}
