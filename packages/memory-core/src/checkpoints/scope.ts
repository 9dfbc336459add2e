import { badInput } from "../input/limits.js";
import { requireText } from "../input/text.js";
import { type Place, workspacePath } from "../project/paths.js";
import type { RestoreScope } from "./records.js";
import type { RestoreOptions } from "./types.js";

/** A blank, as an unset shell variable leaves, must not pass for the whole current folder. */
export function pathsIn(place: Place, typed: readonly string[] = []): string[] {
  for (const path of typed) requireText("path", path);
  return typed.map((path) => workspacePath(place, path));
}

export function scopeOf(place: Place, { paths = [], only, all = false }: RestoreOptions): RestoreScope {
  if (paths.length > 0 && only === "memory")
    throw badInput("Paths name files, not memory.", "Give one or the other.");
  const memory = only !== "files" && paths.length === 0;
  if (all && !memory) {
    throw badInput(
      "Taking in every workspace concerns the memory, and this restores only files.",
      "Leave out --all. Files are only ever restored in this workspace.",
    );
  }
  return { files: only !== "memory", memory, paths: pathsIn(place, paths), all };
}

/** The options that ask for this scope, from the top of the workspace. */
export function optionsFor({ files, memory, paths, all }: RestoreScope): Omit<RestoreOptions, "dryRun"> {
  if (paths.length > 0) return { paths };
  if (!memory) return { only: "files" };
  return { ...(files ? {} : { only: "memory" }), ...(all ? { all } : {}) };
}

/** Whether `scope` takes in every file that `other` does. */
export function coversFilesOf(scope: RestoreScope, other: RestoreScope): boolean {
  if (!other.files) return true;
  if (!scope.files) return false;
  if (scope.paths.length === 0) return true;
  return other.paths.length > 0 && other.paths.every((path) => scope.paths.includes(path));
}
