import type { RecordKind } from "../store/record-kind.js";
import { type Gates, readyAt } from "./readiness.js";
import type { TaskStatus } from "./types.js";

/** A claim that ended without its holder's say. */
export interface DisplacedClaim {
  holder: string;
  claimedBy: string;
}

/** The latest grant. It stays on a finished task, to recognise the finisher. */
export interface ClaimFields {
  holder: string | null;
  /** The caller who made the claim, perhaps on the holder's behalf. */
  claimedBy: string | null;
  /** The id of the workspace that it was made from. */
  claimedIn: string | null;
  token: string | null;
  leaseMs: number | null;
  leaseExpiresAt: number | null;
  /** The runner's attempt that the claim is for. The runner, not the holder, then ends the task. */
  attempt: string | null;
  /** 1 while it waits for the next agent in its workspace to adopt it. */
  parked: number;
}

/** Who finished the task, and where. */
export interface FinishFields {
  finishedBy: string | null;
  finishedAt: number | null;
  /** A workspace's id. */
  finishedIn: string | null;
  branch: string | null;
  commit: string | null;
  approvedBy: string | null;
  /** 1 once upkeep has put it out of view. */
  archived: number;
}

export interface TaskRecord extends ClaimFields, FinishFields {
  id: string;
  title: string;
  body: string;
  status: TaskStatus;
  priority: number;
  parent: string | null;
  discoveredFrom: string | null;
  labels: string[];
  files: string[];
  deferredUntil: number | null;
  /** The only agent who may claim it while it is open. Anyone may take over a lapsed claim. */
  keptFor: string | null;
  displaced: DisplacedClaim[];
  result: string | null;
  /** Why a reviewer last sent it back. */
  feedback: string | null;
  createdBy: string;
  createdAt: number;
  /** Orders tasks that were made in the same millisecond. */
  ordinal: number;
  updatedAt: number;
}

export interface TaskRow extends TaskRecord, Gates {
  readyAt: number | null;
}

export const NO_CLAIM: ClaimFields = {
  holder: null,
  claimedBy: null,
  claimedIn: null,
  token: null,
  leaseMs: null,
  leaseExpiresAt: null,
  attempt: null,
  parked: 0,
};

export const NOT_FINISHED: FinishFields = {
  finishedBy: null,
  finishedAt: null,
  finishedIn: null,
  branch: null,
  commit: null,
  approvedBy: null,
  archived: 0,
};

export const TASK: RecordKind<TaskRow> = {
  name: "task",
  table: "tasks",
  key: ["id"],
  texts: ["title", "body", "result", "feedback"],
  json: ["labels", "files", "displaced"],
  derived: ["waitsOnDependency", "waitsOnChild", "hiddenUntil", "readyAt"],
  derive: (task) => ({ readyAt: readyAt(task) }),
};

export interface Dependency {
  task: string;
  /** May name a task that does not exist. */
  dependsOn: string;
}

export interface DependencyRow extends Dependency {
  /** 1 while `dependsOn` is done. It lets a task with 100,000 dependencies be judged by one index probe. */
  met: number;
}

export const DEPENDENCY: RecordKind<DependencyRow> = {
  name: "dependency",
  table: "dependencies",
  key: ["task", "dependsOn"],
  derived: ["met"],
};

export interface NoteRecord {
  id: string;
  task: string;
  ordinal: number;
  agent: string;
  createdAt: number;
  text: string;
}

export const NOTE: RecordKind<NoteRecord> = { name: "note", table: "notes", key: ["id"], texts: ["text"] };
