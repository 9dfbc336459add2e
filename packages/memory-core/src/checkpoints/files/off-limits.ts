import { realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import picomatch from "picomatch";
import { type BytePath, toBytePath, toText } from "./byte-path.js";
import { STORE_FOLDER } from "./object-store.js";
import type { SnapshotsOptions } from "./types.js";

/** Says whether this very entry is never saved or restored. Callers check the folders above it. */
export type OffLimits = (path: BytePath) => boolean;

const HANDOFFS = ".claude/handoffs";

export function offLimitsIn({ workspace, memoryFolder, ownFiles }: SnapshotsOptions): OffLimits {
  const fromWorkspace = relative(realpathSync.native(workspace), realpathSync.native(memoryFolder));
  const memory = toBytePath(fromWorkspace.replaceAll(sep, "/"));
  if (memory !== "") return (path) => path === HANDOFFS || path === memory;

  const isOwn = picomatch([...ownFiles], { dot: true });
  return (path) => path === HANDOFFS || path === STORE_FOLDER || (!path.includes("/") && isOwn(toText(path)));
}
