import { YardmasterError } from "../errors.js";
import { mention } from "../input/listing.js";
import { shellWord } from "../input/shell-word.js";
import { isoTime, NEVER } from "../input/time.js";
import { type Clash, describeClash } from "../reservations/holds.js";
import type { Reader } from "../store/engine.js";
import { lineOf } from "./lookup.js";
import { hasLiveClaim, isActive, UNFINISHED } from "./readiness.js";
import type { TaskRow } from "./records.js";
import type { Obstacle, TaskStatus } from "./types.js";

function reopenHint(id: string): string {
  return `Reopen it with \`agent-tasks reopen ${shellWord(id)}\``;
}

/** `waiter` is `task` itself, or the ancestor whose dependency it is. */
export function dependencyObstacle(
  task: string,
  waiter: string,
  id: string,
  status: TaskStatus | "missing",
): Obstacle {
  const via = waiter === task ? null : waiter;
  const subject = via === null ? task : `${task} is part of ${via}, which`;
  const drop = `or drop the link with \`agent-tasks dep rm ${shellWord(waiter)} ${shellWord(id)}\`.`;
  const wayOut =
    status === "missing"
      ? `Add a task ${id}, ${drop}`
      : status === "failed" || status === "cancelled"
        ? `${reopenHint(id)}, ${drop}`
        : null;
  return {
    kind: "dependency",
    id,
    status,
    via,
    message: `${subject} waits for ${id}, which ${STATES[status]}`,
    wayOut,
  };
}

export function childObstacle(task: string, id: string, status: TaskStatus): Obstacle {
  const wayOut = status === "failed" ? `${reopenHint(id)}, or cancel it.` : null;
  return {
    kind: "child",
    id,
    status,
    via: null,
    message: `${task} waits for its child ${id}, which ${STATES[status]}`,
    wayOut,
  };
}

export function cancelledObstacle(task: string, id: string): Obstacle {
  const message = `${task} is part of ${id}, which is cancelled`;
  return {
    kind: "cancelled",
    id,
    status: "cancelled",
    via: null,
    message,
    wayOut: `${reopenHint(id)}, or cancel ${task} too.`,
  };
}

const STATES: Record<Obstacle["status"], string> = {
  missing: "does not exist",
  open: "is open",
  claimed: "is claimed",
  review: "is in review",
  done: "is done",
  failed: "failed",
  cancelled: "is cancelled",
};

/** The unfinished work that a task waits for. Empty exactly when the task is unblocked. */
export async function blockersOf({ db }: Reader, task: TaskRow): Promise<Obstacle[]> {
  const dependencies = await db
    .selectFrom("dependencies")
    .leftJoin("tasks", "tasks.id", "dependencies.dependsOn")
    .select(["task", "dependsOn", "status"])
    .where("task", "in", lineOf(task))
    .where("met", "=", 0)
    .orderBy("dependsOn")
    .execute();
  const children = await db
    .selectFrom("tasks")
    .select(["id", "status"])
    .where("parent", "=", task.id)
    .where("status", "in", UNFINISHED)
    .orderBy("ordinal")
    .execute();
  return [
    ...dependencies.map((row) =>
      dependencyObstacle(task.id, row.task, row.dependsOn, row.status ?? "missing"),
    ),
    ...children.map((child) => childObstacle(task.id, child.id, child.status)),
  ];
}

async function hidersOf({ db, now }: Reader, task: TaskRow): Promise<Obstacle[]> {
  const hiders = await db
    .selectFrom("tasks")
    .select(["id", "status", "deferredUntil"])
    .where("id", "in", lineOf(task))
    .where((eb) => eb.or([eb("status", "=", "cancelled"), eb("deferredUntil", ">", now)]))
    .orderBy("ordinal")
    .execute();
  return hiders.map(({ id, status, deferredUntil }) => {
    if (status === "cancelled") return cancelledObstacle(task.id, id);
    const subject = id === task.id ? id : `${task.id} is part of ${id}, which`;
    const message = `${subject} is deferred${deferredUntil === NEVER ? "" : ` until ${isoTime(deferredUntil)}`}`;
    return { kind: "deferred", id, status, via: null, message, wayOut: `${reopenHint(id)}.` };
  });
}

/** Every reason why a task is not ready. Empty exactly when it is. */
export async function obstaclesOf(reader: Reader, task: TaskRow): Promise<Obstacle[]> {
  const { id, status } = task;
  if (!isActive(status)) {
    const wayOut = status === "failed" || status === "cancelled" ? `${reopenHint(id)}.` : null;
    return [{ kind: "status", id, status, via: null, message: `${id} ${STATES[status]}`, wayOut }];
  }
  const message = `${id} is claimed by ${task.holder} until ${isoTime(task.leaseExpiresAt)}`;
  const claim: Obstacle[] = hasLiveClaim(task, reader.now)
    ? [{ kind: "claim", id, status, via: null, message, wayOut: null }]
    : [];
  return [...claim, ...(await hidersOf(reader, task)), ...(await blockersOf(reader, task))];
}

export function taskBlocked(task: TaskRow, obstacles: readonly Obstacle[]): YardmasterError {
  return new YardmasterError(
    "TASK_BLOCKED",
    `${mention(
      obstacles.map(({ message }) => message),
      3,
      "; ",
    )}.`,
    `\`agent-tasks why ${shellWord(task.id)}\` says more, and \`agent-tasks next\` shows the work that is ready.`,
  );
}

export function requireActive(task: TaskRow, verb: string): void {
  if (!isActive(task.status)) throw wrongStatus(task, verb);
}

export function wrongStatus(task: TaskRow, verb: string): YardmasterError {
  const by = task.finishedBy === null ? "" : ` (${task.finishedBy})`;
  return new YardmasterError(
    "WRONG_STATUS",
    `Cannot ${verb} ${task.id}: it ${STATES[task.status]}${by}.`,
    `See it with \`agent-tasks show ${shellWord(task.id)}\`.`,
  );
}

/** It leaves the task ready, but unclaimable for now. */
export function filesObstacle(task: TaskRow, clash: Clash): Obstacle {
  const { claim } = clash.hold;
  return {
    kind: "files",
    id: claim?.task ?? task.id,
    status: claim ? "claimed" : task.status,
    via: null,
    message: describeClash(clash),
    wayOut: null,
  };
}
