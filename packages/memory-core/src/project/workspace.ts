import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { badInput } from "../input/limits.js";
import { findWorkTree } from "./git-layout.js";
import type { Workspace } from "./types.js";

/** `chosen` if given; else the top of the current git work tree; else the current folder. */
export function resolveWorkspace(cwd: string, chosen: string | undefined): Workspace {
  const given = resolve(cwd, chosen ?? ".");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw badInput(
      `The workspace ${given} is not a folder.`,
      "Point YD_WORKSPACE at the project's folder, or unset it.",
    );
  }
  const real = realpathSync.native(given);
  const path = chosen === undefined ? (findWorkTree(real) ?? real) : real;
  return { path, fingerprint: fingerprintOf(path) };
}

/** An inode number alone is not enough: the next folder made often gets a deleted one's. */
export function fingerprintOf(folder: string): string | null {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return birthtimeNs > 0n ? `${ino}-${birthtimeNs}` : null;
}
