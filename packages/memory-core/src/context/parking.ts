import { DAY } from "../input/time.js";
import { hasEnded } from "../project/agent-process.js";
import { clashFinderForClaim } from "../reservations/holds.js";
import { RESERVATION } from "../reservations/records.js";
import { MESSAGE } from "../share/records.js";
import { countRows } from "../store/count.js";
import type { Transaction } from "../store/transaction.js";
import { grant } from "../tasks/claim.js";
import { GraphEdit } from "../tasks/graph/graph-edit.js";
import { DEFAULT_LEASE_MS, isHolder, renewLease } from "../tasks/holder.js";
import { inClaimOrder, selectTasks } from "../tasks/lookup.js";
import { hasLiveClaim } from "../tasks/readiness.js";
import type { TaskRow } from "../tasks/records.js";
import type { Belongings, Resumption } from "./types.js";

// How unfinished work passes from one conversation to the next in the same workspace.

const PARKED_MS = 3 * DAY;

/** A runner looks after its own. */
function claimsHere(tx: Transaction): Promise<TaskRow[]> {
  const claimed = tx.db.selectFrom("tasks").where("status", "=", "claimed");
  return selectTasks(
    inClaimOrder(claimed.where("claimedIn", "=", tx.workspace).where("attempt", "is", null)),
  );
}

export async function park(tx: Transaction): Promise<Belongings> {
  const { db, caller } = tx;
  const until = tx.now + PARKED_MS;
  const edit = new GraphEdit(tx, "park");
  const claims: string[] = [];
  for (const task of await claimsHere(tx)) {
    // Claims that the caller made for others are theirs to park.
    if (task.holder !== caller.name || !isHolder(task, caller)) continue;
    const renewed = await renewLease(tx, task);
    if (hasLiveClaim(renewed, tx.now))
      claims.push((await edit.update(renewed, { parked: 1, leaseExpiresAt: until })).id);
  }
  const own = db
    .selectFrom("reservations")
    .selectAll()
    .where("agent", "=", caller.name)
    .where("workspace", "=", tx.workspace);
  const reservations = await own.where("expiresAt", ">", tx.now).execute();
  for (const record of reservations)
    await tx.update(RESERVATION, "park", record, { parked: 1, expiresAt: until });
  await db.updateTable("agents").set({ parkedUntil: until }).where("name", "=", caller.name).execute();
  const messages = await countRows(
    db.selectFrom("messages").where("recipient", "=", caller.name).where("pending", "=", 1),
  );
  return { claims, reservations: reservations.map(({ glob }) => glob), messages };
}

/** Takes over what was parked here, and what belongs to an agent here whose process has ended. */
export async function adopt(tx: Transaction): Promise<Resumption["adopted"]> {
  const { db, caller } = tx;
  const agents = await db.selectFrom("agents").selectAll().where("workspace", "=", tx.workspace).execute();
  const ended = new Set(
    agents.filter(({ process }) => process !== null && hasEnded(process)).map(({ name }) => name),
  );
  const claims = await claimsHere(tx);
  const adopted: Resumption["adopted"] = { claims: [], reservations: [], messages: 0, tokens: {} };

  // Reservations go first, or their former holder's would stand in the way of that agent's own claims.
  const live = await db
    .selectFrom("reservations")
    .selectAll()
    .where("workspace", "=", tx.workspace)
    .where("expiresAt", ">", tx.now)
    .execute();
  for (const record of live.filter(({ parked, agent }) => parked || ended.has(agent))) {
    await tx.update(RESERVATION, "adopt", record, {
      agent: caller.name,
      parked: 0,
      expiresAt: tx.now + DEFAULT_LEASE_MS,
    });
    adopted.reservations.push(record.glob);
  }
  for (const task of claims.filter(({ parked, holder }) => parked || ended.has(holder ?? ""))) {
    const tied = await db.selectFrom("reservations").selectAll().where("token", "=", task.token).execute();
    const globs = [...task.files, ...tied.map(({ glob }) => glob)];
    if (
      !hasLiveClaim(task, tx.now) &&
      (await clashFinderForClaim(tx, caller.name, task.token).clashesWith(globs)).length > 0
    )
      continue;
    const { token } = await grant(tx, task, { assignee: caller.name, leaseMs: DEFAULT_LEASE_MS }, "adopt");
    for (const record of tied) await tx.update(RESERVATION, "adopt", record, { agent: caller.name, token });
    adopted.claims.push(task.id);
    adopted.reservations.push(...globs);
    adopted.tokens[task.id] = token as string;
  }

  // An agent who wrapped up and has since claimed again is back, and keeps its messages.
  const isBack = (name: string): boolean =>
    claims.some((task) => task.holder === name && !task.parked && hasLiveClaim(task, tx.now));
  const gone = agents
    .filter(({ name, parkedUntil }) => ended.has(name) || ((parkedUntil ?? 0) > tx.now && !isBack(name)))
    .map(({ name }) => name);
  const unread = db
    .selectFrom("messages")
    .selectAll()
    .where("recipient", "in", tx.valueSet(gone))
    .where("pending", "=", 1);
  for (const message of await unread.where("recipient", "<>", caller.name).execute()) {
    await tx.update(MESSAGE, "adopt", message, { recipient: caller.name });
    adopted.messages++;
  }
  await db
    .updateTable("agents")
    .set({ parkedUntil: null })
    .where("name", "in", tx.valueSet([...gone, caller.name]))
    .execute();
  return adopted;
}
