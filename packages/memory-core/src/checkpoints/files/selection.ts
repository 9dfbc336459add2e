import { posix } from "node:path";
import { YardmasterError } from "../../errors.js";
import { type BytePath, isWithin, toBytePath, toText } from "./byte-path.js";
import { FILES } from "./manifest.js";

/** The files and folders that a caller named, or the whole workspace. */
export class Selection {
  readonly roots: BytePath[];

  constructor(paths: readonly string[] = []) {
    this.roots = paths.length === 0 ? [""] : paths.map(toRoot);
  }

  includes(path: BytePath): boolean {
    return this.roots.some((root) => isWithin(path, root));
  }

  /** The closing arguments of a git command that reads a snapshot's tree. */
  get pathspec(): string[] {
    return ["--", ...this.roots.map((root) => FILES + toText(root))];
  }
}

function toRoot(path: string): BytePath {
  const normal = posix.normalize(path).replace(/\/$/, "");
  if (path === "" || path.includes("\0") || posix.isAbsolute(path) || isWithin(normal, "..")) {
    throw new YardmasterError(
      "BAD_INPUT",
      `${JSON.stringify(path)} is not a path inside the workspace.`,
      "Name a file or folder in the workspace, such as src/main.ts.",
    );
  }
  return normal === "." ? "" : toBytePath(normal);
}
