import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { systemCode, writeFailure, YardmasterError } from "../../errors.js";
import { applyRestore } from "./apply-restore.js";
import { capture } from "./capture.js";
import { changesIn, compare, patchBetween } from "./compare.js";
import { ObjectStore } from "./object-store.js";
import { keepOnlyTrees, storeSize } from "./packs.js";
import { planRestore, type RestorePlan } from "./plan-restore.js";
import { Selection } from "./selection.js";
import { dropStatCachesExcept } from "./stat-cache.js";
import type {
  FileChange,
  PathFilter,
  RestoreOutcome,
  RestoreRequest,
  Snapshot,
  SnapshotsOptions,
} from "./types.js";

export type * from "./types.js";
export type { RestorePlan };

/** One workspace's files, in an object store that the whole memory shares. Callers take turns under one lock. */
export interface Snapshots {
  /** Saves the workspace. The snapshot is on disk when this returns. */
  capture(): Promise<Snapshot>;
  /** Files that either snapshot left out are not listed. */
  changes(from: Snapshot, to: Snapshot, filter?: PathFilter): Promise<FileChange[]>;
  /** A unified diff. Of permissions it shows only the executable bit. */
  patch(from: Snapshot, to: Snapshot, filter?: PathFilter): Promise<string>;
  /** Changes nothing. A named path that neither snapshot holds is `NOT_FOUND`. */
  planRestore(request: RestoreRequest): Promise<RestorePlan>;
  /** Returns what was done. If it is cut off, capture, plan and apply again. */
  applyRestore(plan: RestorePlan): Promise<RestoreOutcome>;
  /** Drops all but `keep`, which must name the wanted snapshots of every workspace. */
  prune(keep: readonly Snapshot[]): Promise<{ bytesFreed: number }>;
}

export function openSnapshots(options: SnapshotsOptions): Snapshots {
  refuseVastWorkspace(options.workspace, options.home);
  const store = new ObjectStore(options.memoryFolder, options.env);
  return {
    capture: () => capture(options, store).catch(explainSystemError),
    changes: async (from, to, filter) =>
      changesIn(await compare(store, from, to, new Selection(filter?.paths))),
    patch: async (from, to, filter) => patchBetween(store, from, to, new Selection(filter?.paths)),
    planRestore: (request) => planRestore(options, store, request).catch(explainSystemError),
    applyRestore: (plan) => applyRestore(options.workspace, store, plan),
    prune: (keep) => prune(store, keep).catch(explainSystemError),
  };
}

async function prune(store: ObjectStore, keep: readonly Snapshot[]): Promise<{ bytesFreed: number }> {
  if (!existsSync(store.folder)) return { bytesFreed: 0 };
  store.create();
  const sizeBefore = storeSize(store);
  const trees = new Set(keep.map(({ tree }) => tree));
  dropStatCachesExcept(store, trees);
  await keepOnlyTrees(store, trees);
  return { bytesFreed: Math.max(sizeBefore - storeSize(store), 0) };
}

export function refuseVastWorkspace(workspace: string, home: string): void {
  const isRoot = dirname(workspace) === workspace;
  const isHome = existsSync(home) && realpathSync.native(home) === realpathSync.native(workspace);
  if (!isRoot && !isHome) return;
  throw new YardmasterError(
    "BAD_INPUT",
    `The workspace is ${isRoot ? "the root" : "your home"} folder (${workspace}), which checkpoints do not cover.`,
    "Run this in a project's folder, or set YD_WORKSPACE to one.",
  );
}

function explainSystemError(cause: unknown): never {
  if (cause instanceof YardmasterError || !systemCode(cause)) throw cause;
  throw writeFailure(
    "Checkpoint files could not be read or written",
    cause,
    "Check the folder's permissions, then run the command again.",
  );
}
