import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { shellWord } from "../input/shell-word.js";
import { type Duration, HOUR, isoTime, parseDuration } from "../input/time.js";
import type { Caller, Environment } from "../project/types.js";
import { clashFinderForClaim, filesReserved } from "../reservations/holds.js";
import type { Transaction } from "../store/transaction.js";
import { hasLiveClaim } from "./readiness.js";
import { type DisplacedClaim, TASK, type TaskRecord, type TaskRow } from "./records.js";
import type { ClaimProof } from "./types.js";

export const DEFAULT_LEASE_MS = HOUR;

/** `YD_CLAIM` speaks only for `YD_TASK`, so a worker can still act on other tasks. */
export function tokenFor(id: string, proof: ClaimProof, env: Environment): string | undefined {
  return proof.token || (env.YD_TASK === id && env.YD_CLAIM) || undefined;
}

/** Whether the call comes from the holder of the task's latest grant. */
export function isHolder(task: TaskRecord, caller: Caller, token?: string): boolean {
  if (token !== undefined) return token === task.token;
  if (caller.name === task.holder && caller.source === "named") return true;
  // One script that claimed for alice and later for bob could now be acting for either.
  const actsForTwo = task.displaced.some(
    (old) => old.claimedBy === caller.name && old.holder !== task.holder,
  );
  return !actsForTwo && (caller.name === task.holder || caller.name === task.claimedBy);
}

export function isFinisher(task: TaskRecord, caller: Caller, token?: string): boolean {
  return task.holder === null ? task.finishedBy === caller.name : isHolder(task, caller, token);
}

/** Refuses an old token, and a change to a claimed task by anyone but its holder. */
export function checkHolder({ caller, now }: Transaction, task: TaskRecord, token: string | undefined): void {
  if (isHolder(task, caller, token) || (token === undefined && task.status !== "claimed")) return;
  const show = `\`agent-tasks show ${shellWord(task.id)}\``;
  const state = task.status === "claimed" ? `${task.holder} holds it now` : `it is ${task.status} now`;

  if (token !== undefined) {
    throw new YardmasterError(
      "CLAIM_LOST",
      `That token is not the latest claim on ${task.id}: ${state}.`,
      `Stop work on it. ${show} tells what happened.`,
    );
  }
  if (caller.name === task.claimedBy || caller.name === task.holder) {
    throw new YardmasterError(
      "CLAIM_LOST",
      `You claimed ${task.id} under more than one name, and ${state}.`,
      "Say whose work this is, with --agent or the claim's --token.",
    );
  }
  if (task.displaced.some((old) => old.holder === caller.name || old.claimedBy === caller.name)) {
    throw new YardmasterError(
      "CLAIM_LOST",
      `Your lease on ${task.id} was lost: ${state}.`,
      `Stop work on it, and pass on what you found with \`agent-tasks note\`. ${show} tells what happened.`,
    );
  }
  throw alreadyClaimed(task, now, caller.name);
}

export function alreadyClaimed(task: TaskRecord, now: number, asker: string): YardmasterError {
  const until = isoTime(task.leaseExpiresAt);
  if (hasLiveClaim(task, now)) {
    return new YardmasterError(
      "TASK_CLAIMED",
      `${task.id} is claimed by ${task.holder} until ${until}.`,
      `${adviceOnLiveClaim(task, asker)} \`agent-tasks next\` shows the work that is free.`,
    );
  }
  return new YardmasterError(
    "TASK_CLAIMED",
    `${task.id} is claimed by ${task.holder}, whose lease lapsed at ${until}.`,
    `Take it over first, with \`agent-tasks claim ${shellWord(task.id)}\`.`,
  );
}

function adviceOnLiveClaim({ parked, holder }: TaskRecord, asker: string): string {
  if (parked) return "It is parked for whoever carries on in its workspace, with `agent-context resume`.";
  return holder === asker
    ? "If you made that claim, carry on. If not, another worker has the same name: give each its own YD_AGENT."
    : "Leave it to them.";
}

/** The task's displaced claims, with its present one added. */
export function displacing({ displaced, holder, claimedBy }: TaskRecord): DisplacedClaim[] {
  if (holder === null || claimedBy === null) return displaced;
  return [
    ...displaced.filter((old) => old.holder !== holder || old.claimedBy !== claimedBy),
    { holder, claimedBy },
  ];
}

export function leaseLength(lease: Duration): number {
  const leaseMs = parseDuration("lease", lease);
  if (leaseMs > 0) return leaseMs;
  throw badInput("A lease of no length would lapse at once.", "Write it like 90s, 15m or 2h.");
}

/**
 * A lapsed lease stays lapsed if someone has taken its files meanwhile.
 * @param options.strictly makes that an error
 */
export async function renewLease(
  tx: Transaction,
  task: TaskRow,
  options: { leaseMs?: number | undefined; strictly?: boolean } = {},
): Promise<TaskRow> {
  if (task.status !== "claimed") return task;
  if (!hasLiveClaim(task, tx.now)) {
    const tied = await tx.db
      .selectFrom("reservations")
      .select("glob")
      .where("agent", "=", task.holder)
      .where("token", "=", task.token)
      .execute();
    const clashes = await clashFinderForClaim(tx, task.holder ?? "", task.token).clashesWith([
      ...task.files,
      ...tied.map(({ glob }) => glob),
    ]);
    if (clashes.length > 0 && options.strictly) throw filesReserved(clashes);
    if (clashes.length > 0) return task;
  }
  // Hooks go on firing after a wrap, so only asking for it takes a claim out of parking.
  if (task.parked && hasLiveClaim(task, tx.now) && !options.strictly) return task;
  if (task.parked) await tx.update(TASK, "unpark", task, { parked: 0 });
  const leaseMs = options.leaseMs ?? task.leaseMs ?? DEFAULT_LEASE_MS;
  return tx.updateUnjournalled(TASK, { ...task, parked: 0 }, { leaseMs, leaseExpiresAt: tx.now + leaseMs });
}
