import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { badInput } from "../input/limits.js";
import { checkPath } from "../input/text.js";
import { parseGlob } from "../reservations/glob.js";
import { isWithin } from "./memory-folder.js";
import type { Workspace } from "./types.js";

const LONGEST_GLOB = 1024;
/** Escapes, extglobs, brace ranges and POSIX classes. Read as plain text, they would hold none of the files meant. */
const UNSUPPORTED_SYNTAX = /\\|[?*+@!]\([^/]*\)|\{\w+\.\.[\w.]+\}|\[:\w+:\]/;

export interface Place {
  cwd: string;
  workspace: Workspace;
}

/** Follows links in as much of the path as exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/**
 * The one name of a path or glob, however it was typed: relative to the workspace top, with `/`.
 * Undefined if it lies outside. A link that the path ends in is named itself, unless `follow` is set.
 */
export function nameInWorkspace(
  { cwd, workspace }: Place,
  typed: string,
  follow = false,
): string | undefined {
  const here = realPath(cwd);
  const absolute = resolve(isWithin(workspace.path, here) ? here : workspace.path, typed);
  const unfollowed = join(realPath(dirname(absolute)), basename(absolute));
  const candidates = follow
    ? [realPath(absolute), unfollowed, absolute]
    : [unfollowed, absolute, realPath(absolute)];
  const inside = candidates.find((path) => isWithin(workspace.path, path));
  return inside === undefined ? undefined : relative(workspace.path, inside).replaceAll(sep, "/") || ".";
}

export function workspacePath(place: Place, typed: string, follow = false): string {
  const name = nameInWorkspace(place, typed, follow);
  if (name === undefined) {
    throw badInput(`${typed} is outside the workspace ${place.workspace.path}.`, "Give a path inside it.");
  }
  return name;
}

/** A glob as it is stored. A folder stands for all that is in it. */
export function workspaceGlob(place: Place, typed: string): string {
  checkPath("path", typed);
  if (typed.trim() === "" || typed.startsWith("!") || typed.length > LONGEST_GLOB) {
    const hint = `Give a path or glob of up to ${LONGEST_GLOB} characters. Exclusions with ! are not supported.`;
    throw badInput(`"${typed.slice(0, 80)}" does not name files.`, hint);
  }
  const glob = workspacePath(place, typed, true);
  const path = join(place.workspace.path, glob);
  const exists = existsSync(path);
  const [unsupported] = (exists ? null : UNSUPPORTED_SYNTAX.exec(glob)) ?? [];
  if (unsupported !== undefined) {
    throw badInput(
      `${typed} uses ${unsupported}, which is not supported in a glob.`,
      "Use *, **, ?, [a-z] and {a,b}, with / between folders. Brackets in a name need no escape.",
    );
  }
  const isFolder = typed.endsWith("/") || typed.endsWith(sep) || (exists && statSync(path).isDirectory());
  const stored = isFolder ? posix.join(glob, "**") : glob;
  // Refuses one with too many alternatives now, not in everyone else's later checks.
  parseGlob(stored);
  return stored;
}

/** For globs in files, which mean the same from whichever folder the file is read. */
export function topOf({ workspace }: Place): Place {
  return { cwd: workspace.path, workspace };
}
