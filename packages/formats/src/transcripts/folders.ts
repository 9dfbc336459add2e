import { readdirSync } from "node:fs";
import { join } from "node:path";
import { opening, withFile } from "./lines.js";

/** The platforms delete old sessions at any time, and their folders need not exist. */
export function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

/** The files in a folder whose names match, down to `depth` folders below it, in a stable order. */
export function filesIn(folder: string, name: RegExp, depth = 0): string[] {
  const entries = ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries
    .flatMap((entry) => {
      if (!entry.isDirectory()) return name.test(entry.name) ? [join(folder, entry.name)] : [];
      return depth > 0 ? filesIn(join(folder, entry.name), name, depth - 1) : [];
    })
    .sort();
}

export function head(file: string, bytes = 4096): string {
  return ifReadable(() => withFile(file, (descriptor) => opening(descriptor, bytes))) ?? "";
}

/** The first string under `key` in some JSON that may be cut off. */
export function firstString(json: string, key: string): string | undefined {
  const literal = new RegExp(
    String.raw`"${key}":\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")`,
    "u",
  ).exec(json)?.[1];
  return literal === undefined ? undefined : JSON.parse(literal);
}

/** Gemini CLI records the workspace beside its `chats` folder, not in the transcript. */
export function geminiWorkspace(projectFolder: string): string {
  return head(join(projectFolder, ".project_root")).trim();
}
