import type { Limited, Listing } from "../input/listing.js";
import type { Duration } from "../input/time.js";
import type { FileChange, Head, RestoreOutcome, Snapshot } from "./files/types.js";

export interface Checkpoint {
  id: string;
  label: string | null;
  /** Whether nobody asked for it, as when a restore saves the state before it. */
  automatic: boolean;
  /** The path of the workspace that it was saved in. */
  workspace: string;
  /** Whether that is on another machine, where its files stay. */
  elsewhere: boolean;
  agent: string;
  createdAt: string;
  fileCount: number;
  /** What was not saved though it is not ignored, and why. */
  skipped: Snapshot["skipped"];
  head: Head | null;
}

/** A restore that was cut off. Restoring `target` with `options` finishes it; `undo` goes back to `undoTo`. */
export interface InterruptedRestore {
  target: string;
  undoTo: string;
  /** Paths are relative to the top of the workspace. */
  options: Omit<RestoreOptions, "dryRun">;
}

export interface SavedCheckpoint extends Checkpoint {
  interrupted: InterruptedRestore | null;
}

export interface CheckpointFilter extends Limited {
  /** Takes in every workspace. */
  all?: boolean;
}

export interface CheckpointList extends Listing<Checkpoint> {
  interrupted: InterruptedRestore | null;
}

/** A record that a restore changes back. */
export interface Reversal {
  kind: string;
  id: string;
  /** What the restore does to it, such as `done -> open`. */
  change: string;
}

/** A record that a restore leaves, though this workspace changed it. */
export interface KeptRecord {
  kind: string;
  id: string;
  reason: string;
}

export interface MemoryRollback {
  reversed: Reversal[];
  kept: KeptRecord[];
}

export interface DiffOptions {
  /** Only these files or folders, and none of the memory. */
  paths?: readonly string[];
  /** False leaves out the unified diff. */
  patch?: boolean;
}

export interface CheckpointDiff {
  id: string;
  /** From the checkpoint to the present. */
  files: FileChange[];
  /** The same as a unified diff, unless it was not asked for. */
  patch: string | null;
  /** What a restore would do to the memory. */
  memory: MemoryRollback;
  interrupted: InterruptedRestore | null;
}

export interface RestoreOptions {
  /** Only these files or folders, and none of the memory. */
  paths?: readonly string[];
  only?: "files" | "memory";
  /** Reverses every workspace's changes to the memory. */
  all?: boolean;
  dryRun?: boolean;
}

export interface Restoration {
  /** The checkpoint that was restored. */
  id: string;
  label: string | null;
  /** The checkpoint of how things stood before; null in a dry run. */
  saved: string | null;
  /** What `undo` restores: `saved`, or the save from before an interrupted restore that this one finished. */
  undoTo: string | null;
  files: { written: string[]; removed: string[]; kept: RestoreOutcome["kept"] };
  memory: MemoryRollback;
  /** Git's HEAD, if it has moved since the checkpoint. A restore never moves it. */
  headMoved: { from: Head; to: Head } | null;
  dryRun: boolean;
}

export interface PruneOptions {
  /** How many of the newest to keep, of those saved on request and again of the automatic ones. 20 by default, or 1 if `olderThan` is given. */
  keep?: number;
  /** Spares anything younger. A week by default, or nothing if `keep` is given. */
  olderThan?: Duration;
  /** Prunes in every workspace. */
  all?: boolean;
  dryRun?: boolean;
}

export interface Pruning {
  removed: string[];
  /** How many are left in the workspaces that were pruned. */
  kept: number;
  bytesFreed: number;
  dryRun: boolean;
}
