import { lstatSync, type Stats } from "node:fs";
import { type BytePath, foldersAbove, onDisk } from "./byte-path.js";
import type { FileVersion } from "./compare.js";
import { isGone, modeOf, readContent } from "./disk-file.js";

/** What is at a path now. Behind a link or a file there is nothing, wherever the link leads. */
export type Occupant =
  | { kind: "none" }
  | { kind: "unreadable" }
  | { kind: "behind"; path: BytePath; stats: Stats }
  | { kind: "entry"; stats: Stats };

export function occupantOf(workspace: string, path: BytePath): Occupant {
  try {
    for (const folder of foldersAbove(path)) {
      const stats = lstatSync(onDisk(workspace, folder), { throwIfNoEntry: false });
      if (!stats) return { kind: "none" };
      if (!stats.isDirectory()) return { kind: "behind", path: folder, stats };
    }
    const stats = lstatSync(onDisk(workspace, path), { throwIfNoEntry: false });
    return stats ? { kind: "entry", stats } : { kind: "none" };
  } catch (error) {
    return { kind: isGone(error) ? "none" : "unreadable" };
  }
}

/** Whether the file on disk is still the saved one, so that replacing it loses nothing. */
export function isAsSaved(workspace: string, path: BytePath, saved: FileVersion): boolean {
  const occupant = occupantOf(workspace, path);
  if (occupant.kind !== "entry" || modeOf(occupant.stats) !== saved.mode) return false;
  const content = readContent(onDisk(workspace, path), saved.mode);
  if (typeof content === "string") return false;
  // Loaded here, as saving has no use for it.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex") === saved.blob;
}
