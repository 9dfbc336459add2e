import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { systemCode } from "../../errors.js";
import type { SkipReason } from "./types.js";

const LARGEST_FILE = 100 * 1024 * 1024;

/** A restore writes each file under this name in its folder, then renames it. */
export const RESTORE_TEMPORARY = ".yardmaster-restore.tmp";

/** A mode is a symbolic link's or, for a regular file, its permission bits. */
export const LINK_MODE = constants.S_IFLNK;

export function modeOf(stats: Stats): number {
  return (stats.mode & constants.S_IFMT) === LINK_MODE ? LINK_MODE : stats.mode & 0o777;
}

/** Why an entry that is not a folder cannot be saved, as far as shows without opening it. */
export function whyUnsaveable(stats: Stats): SkipReason | undefined {
  if (!stats.isFile() && !stats.isSymbolicLink()) return "special-file";
  return stats.size > LARGEST_FILE ? "too-large" : undefined;
}

export function isGone(error: unknown): boolean {
  return systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR";
}

/** A file's bytes or a link's target, or else why not. */
export function readContent(path: string | Buffer, mode: number): Buffer | SkipReason | "gone" {
  let descriptor: number | undefined;
  try {
    if (mode === LINK_MODE) return readlinkSync(path, "buffer");
    // The file may have become a link or a pipe since it was listed.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    return whyUnsaveable(fstatSync(descriptor)) ?? readFileSync(descriptor);
  } catch (error) {
    return isGone(error) ? "gone" : "unreadable";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
