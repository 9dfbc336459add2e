import { NEVER } from "../input/time.js";
import type { TaskStatus } from "./types.js";

// Readiness is defined here and nowhere else. Its outcome is stored with each task and kept up to date by
// `settle`, so finding the next task is one index probe however large the graph is. It is stored as a time,
// so that leases lapse and deferrals end with no one sweeping.

/** The statuses that hold up a parent, and that `list` shows by default. */
export const UNFINISHED: readonly TaskStatus[] = ["open", "claimed", "review", "failed"];

/** A `hiddenUntil` beyond every deferral: the task or one of its ancestors is cancelled. */
export const CALLED_OFF = NEVER + 1;

/** Whether a task can still be claimed, finished or put off. */
export function isActive(status: TaskStatus): boolean {
  return status === "open" || status === "claimed";
}

/** What a task hands down to its descendants. */
export interface InheritedGates {
  /** 1 if it or an ancestor has a dependency that is not done. */
  waitsOnDependency: number;
  /** The end of the longest deferral on it or an ancestor; `CALLED_OFF` if one of them is cancelled. */
  hiddenUntil: number;
}

export interface Gates extends InheritedGates {
  /** 1 if a child is unfinished. */
  waitsOnChild: number;
}

export const OPEN_GATES: Gates = { waitsOnDependency: 0, waitsOnChild: 0, hiddenUntil: 0 };

export interface OwnFacts {
  status: TaskStatus;
  deferredUntil: number | null;
  hasUnmetDependency: boolean;
  hasUnfinishedChild: boolean;
}

export function gatesOf(task: OwnFacts, parent: InheritedGates): Gates {
  return {
    waitsOnDependency: task.hasUnmetDependency ? 1 : parent.waitsOnDependency,
    waitsOnChild: task.hasUnfinishedChild ? 1 : 0,
    hiddenUntil: Math.max(
      parent.hiddenUntil,
      task.status === "cancelled" ? CALLED_OFF : (task.deferredUntil ?? 0),
    ),
  };
}

export function isUnblocked(gates: Gates): boolean {
  return gates.waitsOnDependency === 0 && gates.waitsOnChild === 0;
}

/** The time from which a task is ready if nothing else changes, or null if time alone will not do it. */
export function readyAt(task: Gates & { status: TaskStatus; leaseExpiresAt: number | null }): number | null {
  if (!isUnblocked(task) || task.hiddenUntil >= NEVER) return null;
  if (task.status === "open") return task.hiddenUntil;
  return task.status === "claimed" ? Math.max(task.hiddenUntil, task.leaseExpiresAt ?? 0) : null;
}

export function isReady(task: { readyAt: number | null }, now: number): boolean {
  return task.readyAt !== null && task.readyAt <= now;
}

export function isDeferred(task: InheritedGates, now: number): boolean {
  return task.hiddenUntil > now && task.hiddenUntil < CALLED_OFF;
}

export function hasLiveClaim(
  task: { status: TaskStatus; leaseExpiresAt: number | null },
  now: number,
): boolean {
  return task.status === "claimed" && (task.leaseExpiresAt ?? 0) > now;
}
