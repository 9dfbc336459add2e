import type { Environment } from "../../project/types.js";

export type SkipReason = "too-large" | "unreadable" | "special-file" | "reserved-name" | "other-worktree";

export interface Head {
  /** Null before the first commit. */
  commit: string | null;
  /** Null when detached. */
  branch: string | null;
}

/** A workspace's files at one moment. Plain JSON; the content is in the object store. */
export interface Snapshot {
  tree: string;
  fileCount: number;
  /** Files and folders that are not ignored, yet were not saved. */
  skipped: { path: string; reason: SkipReason }[];
  /** Null outside a git repository. */
  head: Head | null;
}

export interface FileChange {
  path: string;
  change: "added" | "modified" | "deleted";
}

export interface PathFilter {
  /** Literal files or folders, relative to the workspace, with forward slashes. None means everything. */
  paths?: readonly string[] | undefined;
}

export interface RestoreRequest extends PathFilter {
  /** A fresh capture of this workspace. Only what it holds is deleted or overwritten. */
  present: Snapshot;
  target: Snapshot;
  /**
   * When finishing an interrupted restore, the first attempt's `present`. What that left out is spared
   * too, though the ignore rules that hid it may have been rolled back since.
   */
  interrupted?: Snapshot | undefined;
  leaveAlone?: ((path: string) => boolean) | undefined;
}

export type KeepReason = SkipReason | "ignored" | "reserved" | "changed-since-save" | "in-the-way";

export interface RestoreOutcome {
  write: string[];
  remove: string[];
  /** Files that differ from the target and stay as they are. */
  kept: { path: string; reason: KeepReason }[];
}

export interface SnapshotsOptions {
  /** Real, absolute path. */
  workspace: string;
  /** Stable, and safe as a file name. */
  workspaceId: string;
  memoryFolder: string;
  /** Names or globs of the memory's own top-level entries, for a memory folder that is the workspace. */
  ownFiles: readonly string[];
  home: string;
  env: Environment;
}
