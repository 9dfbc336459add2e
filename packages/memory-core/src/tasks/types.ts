import type { Limited, Listing } from "../input/listing.js";
import type { Duration } from "../input/time.js";

export const TASK_STATUSES = ["open", "claimed", "review", "done", "failed", "cancelled"] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

/** Times are ISO 8601, in UTC. */
export interface Task {
  id: string;
  title: string;
  status: TaskStatus;
  /** Whether it can be claimed now. */
  ready: boolean;
  /** From 0, which goes first, to 4. */
  priority: number;
  dependsOn: string[];
  parent: string | null;
  /** Who holds or held the claim, or whom the task is kept for. */
  assignee: string | null;
  leaseExpiresAt: string | null;
  /** Whether the task or one of its ancestors is put off. */
  deferred: boolean;
  /** When this task's own deferral ends; null if it has none, or no end. */
  deferredUntil: string | null;
  labels: string[];
  files: string[];
  /** The task that was being worked on when this one was found. */
  from: string | null;
  body: string;
  /** What came of it: the result of `done`, or the reason for `fail` or `cancel`. */
  result: string | null;
  createdAt: string;
  createdBy: string;
  updatedAt: string;
  finishedAt: string | null;
  finishedBy: string | null;
  /** Where the finisher's HEAD was. */
  branch: string | null;
  commit: string | null;
  approvedBy: string | null;
  /** Whether upkeep has put this finished task out of view. Reopening brings it back. */
  archived: boolean;
  /** Why a reviewer last sent it back. */
  feedback: string | null;
}

/** The commit at which the dependency `id` was finished. */
export interface DependencyCommit {
  id: string;
  commit: string;
  branch: string | null;
}

export interface ClaimedTask extends Task {
  /** Names this grant. Once the task is granted again, calls that carry this token are refused. */
  token: string;
  /** The holder of the lapsed claim that this one replaced. */
  tookOverFrom: string | null;
  /** Dependencies whose work this worktree does not have yet. */
  missingCommits: DependencyCommit[];
}

export interface ChangedTask extends Task {
  /** The other tasks that this change made ready. */
  unblocked: string[];
}

export interface AddedTask extends Task {
  /** Dependencies that do not exist yet. They block until they are added and done. */
  missing: string[];
}

export interface Note {
  id: string;
  task: string;
  agent: string;
  createdAt: string;
  text: string;
}

export interface TaskDetail extends Task {
  children: string[];
  dependents: string[];
  notes: Note[];
  decisions: { id: string; topic: string; decision: string }[];
  obstacles: Obstacle[];
}

/** One reason why a task is not ready. */
export interface Obstacle {
  kind: "status" | "claim" | "dependency" | "child" | "deferred" | "cancelled" | "files";
  /** The task that stands in the way. */
  id: string;
  status: TaskStatus | "missing";
  /** The ancestor that a dependency is inherited from. */
  via: string | null;
  message: string;
  /** What would remove an obstacle that will not pass as work goes on; otherwise null. */
  wayOut: string | null;
}

export interface Explanation {
  id: string;
  status: TaskStatus;
  ready: boolean;
  obstacles: Obstacle[];
}

export interface StuckTask {
  id: string;
  title: string;
  /** The failed, cancelled or missing task at the root of it. */
  blockedBy: string;
  cause: string;
  wayOut: string;
}

export interface Progress {
  total: number;
  counts: Record<TaskStatus, number>;
  ready: number;
  deferred: number;
  /** Open tasks that are neither ready nor deferred, the stuck ones included. */
  blocked: number;
  /** Done tasks as a share of those not cancelled, from 0 to 100. */
  percentDone: number;
  claims: Task[];
  failed: Task[];
  stuck: StuckTask[];
  /** The longest chain of unfinished tasks that must be done one after another, first to last. */
  criticalPath: string[];
}

export interface TaskFields {
  title?: string;
  body?: string;
  priority?: number;
  /** Null takes the task out of its parent. */
  parent?: string | null;
  labels?: readonly string[];
  /** Globs of the files that the task will change, relative to the current folder. */
  files?: readonly string[];
}

export interface NewTask extends TaskFields {
  /** A random id is made if there is none. */
  id?: string;
  title: string;
  dependsOn?: readonly string[];
  from?: string;
}

export interface ClaimProof {
  /** The token that `claim` returned. */
  token?: string;
}

export interface DoneOptions extends ClaimProof {
  result?: string;
  /** Holds dependents back until someone else approves. */
  review?: boolean;
}

export interface TaskScope {
  label?: string;
  /** Only this task's descendants. */
  parent?: string;
}

export interface ClaimOptions extends TaskScope {
  /** Without an id, the best ready task is claimed. */
  id?: string;
  /** Claims on behalf of this agent. */
  assignee?: string;
  /** An hour by default. */
  lease?: Duration;
  /** Waits for as long as work under way may still free a task. */
  wait?: boolean;
  /** Waits, but no longer than this. */
  timeout?: Duration;
  signal?: AbortSignal;
}

export interface TaskFilter extends TaskScope, Limited {
  /** Takes in done and cancelled tasks. */
  all?: boolean;
  /** Takes in archived tasks as well as the other finished ones. */
  archived?: boolean;
  status?: readonly TaskStatus[];
  assignee?: string;
}

export interface AppliedPlan {
  added: string[];
  changed: string[];
  unchanged: number;
  /** Dependencies that are neither in the plan nor stored. */
  missing: string[];
  dryRun: boolean;
}

export type TaskList = Listing<Task>;

/** A task in as few words as a picture of the whole graph needs. */
export interface GraphTask {
  id: string;
  title: string;
  status: TaskStatus;
  ready: boolean;
  deferred: boolean;
  /** Whether it waits for something that failed or was cancelled, and so cannot become ready by itself. */
  stuck: boolean;
  priority: number;
  labels: string[];
  parent: string | null;
  dependsOn: string[];
  assignee: string | null;
  leaseExpiresAt: string | null;
  finishedAt: string | null;
}

export interface TaskGraph {
  project: string;
  /** The store's clock, against which leases run. */
  now: string;
  /** In the order in which they were added. */
  tasks: GraphTask[];
  criticalPath: string[];
}

/** One agent's hold on one task. */
export interface Stint {
  agent: string;
  task: string;
  title: string;
  from: string;
  /** Null while it lasts. */
  until: string | null;
  /** The action that ended it, such as `done`, `fail` or `release`. */
  outcome: string | null;
}
