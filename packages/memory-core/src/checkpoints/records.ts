import type { RecordKind } from "../store/record-kind.js";
import type { Snapshot } from "./files/types.js";

export interface CheckpointRecord {
  id: string;
  workspace: string;
  /** The journal's head when it was saved. */
  position: number;
  /** The same, in the user's own store. */
  personalPosition: number;
  /** 1 if nobody asked for it, as when a restore saves the state before it. */
  automatic: number;
  label: string | null;
  agent: string;
  createdAt: number;
  snapshot: Snapshot;
}

export const CHECKPOINT: RecordKind<CheckpointRecord> = {
  name: "checkpoint",
  table: "checkpoints",
  key: ["id"],
  json: ["snapshot"],
};

export interface RestoreScope {
  files: boolean;
  memory: boolean;
  /** Empty for every file. */
  paths: string[];
  /** Whether every workspace's changes to the memory are reversed. */
  all: boolean;
}

/** A workspace's latest restore. It is stored before any file is touched, so one that is cut off shows. */
export interface RestoreRecord {
  workspace: string;
  target: string;
  /** The checkpoint of how things stood before. */
  undoTo: string;
  finished: number;
  scope: RestoreScope;
}

export const RESTORE: RecordKind<RestoreRecord> = {
  name: "restore",
  table: "restores",
  key: ["workspace"],
  json: ["scope"],
};
