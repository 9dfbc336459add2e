import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { type Listing, mention } from "../input/listing.js";
import { workspaceGlob } from "../project/paths.js";
import type { Caller, Environment } from "../project/types.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { checkHolder, DEFAULT_LEASE_MS, leaseLength, renewLease, tokenFor } from "../tasks/holder.js";
import { requireTask } from "../tasks/lookup.js";
import { wrongStatus } from "../tasks/obstacles.js";
import type { TaskRow } from "../tasks/records.js";
import type { Written } from "../written.js";
import {
  ClashFinder,
  clashFinderForClaim,
  filesReserved,
  type Hold,
  liveAmong,
  liveHolds,
  viewHold,
} from "./holds.js";
import { RESERVATION, type ReservationRecord } from "./records.js";
import type { Reservation, ReserveOptions } from "./types.js";

/** A caller who works under one claim's token does not own a namesake's claim. */
export function isCallers({ agent, claim }: Hold, caller: Caller, env: Environment): boolean {
  if (claim === null) return agent === caller.name;
  if (env.YD_CLAIM && agent === caller.name) return claim.token === env.YD_CLAIM;
  return agent === caller.name || (claim.claimedBy === caller.name && caller.source !== "named");
}

function globsOf(session: Session, typed: readonly string[]): string[] {
  return [...new Set(typed.map((glob) => workspaceGlob(session.setting, glob)))];
}

/** Grants all of the globs or none. Reserving again renews. */
export async function reserveFiles(
  session: Session,
  typed: readonly string[],
  options: ReserveOptions,
): Promise<Written<Listing<Reservation>>> {
  const globs = globsOf(session, typed);
  if (globs.length === 0)
    throw badInput("No files to reserve were given.", "Give one or more paths or globs.");
  if (options.task !== undefined && options.lease !== undefined) {
    throw badInput(
      "A reservation for a task lasts as long as its claim.",
      "Give a task or a lease, not both.",
    );
  }
  const leaseMs = leaseLength(options.lease ?? DEFAULT_LEASE_MS);
  const { env } = session.setting;

  return session.write(async (tx) => {
    const task = await claimToTieTo(tx, options, env);
    const agent = task?.holder ?? tx.caller.name;
    const finder = task
      ? clashFinderForClaim(tx, agent, task.token)
      : // Files claimed on another's behalf are theirs: a reservation in the caller's name would be a second hold.
        new ClashFinder(tx, (hold) => hold.agent === agent && isCallers(hold, tx.caller, env));
    const clashes = await finder.clashesWith(globs);
    if (clashes.length > 0) throw filesReserved(clashes);

    const terms = {
      workspace: tx.workspace,
      parked: 0,
      task: task?.id ?? null,
      token: task?.token ?? null,
      expiresAt: task ? null : tx.now + leaseMs,
    };
    const earlier = new Map((await recordsOf(tx, agent, globs)).map((record) => [record.glob, record]));
    const items: Reservation[] = [];
    for (const glob of globs) {
      const known = earlier.get(glob);
      const record = known
        ? await tx.update(RESERVATION, "reserve", known, { ...terms, reason: options.reason })
        : await tx.insert(RESERVATION, "reserve", {
            id: await tx.freshId("r"),
            glob,
            base: "",
            agent,
            ...terms,
            reason: options.reason ?? null,
          });
      items.push(viewRecord(record, task?.leaseExpiresAt ?? 0));
    }
    return { items, total: items.length };
  });
}

async function claimToTieTo(
  tx: Transaction,
  options: ReserveOptions,
  env: Environment,
): Promise<TaskRow | undefined> {
  const id = options.task ?? (env.YD_CLAIM && options.lease === undefined ? env.YD_TASK : undefined);
  if (!id) return undefined;
  const task = await requireTask(tx, id);
  checkHolder(tx, task, tokenFor(id, options, env));
  if (task.status !== "claimed") throw wrongStatus(task, "reserve files for");
  return renewLease(tx, task, { strictly: true });
}

function recordsOf(tx: Transaction, agent: string, globs: readonly string[]): Promise<ReservationRecord[]> {
  const own = tx.db.selectFrom("reservations").selectAll().where("agent", "=", agent).orderBy("glob");
  return (globs.length === 0 ? own : own.where("glob", "in", tx.valueSet(globs))).execute();
}

function viewRecord(record: ReservationRecord, claimEnds: number): Reservation {
  const claim = record.task === null ? null : { task: record.task, token: "", claimedBy: null };
  return viewHold({ ...record, claim, expiresAt: record.expiresAt ?? claimEnds });
}

/** A folder may have come or gone since it was reserved, which changes how its name is stored. */
function spellingsOf(glob: string): string[] {
  return [glob, glob.endsWith("/**") ? glob.slice(0, -"/**".length) : `${glob}/**`];
}

/** Gives up the caller's reservations of these globs, or all of them where none is named. Returns the live ones. */
export async function unreserveFiles(
  session: Session,
  typed: readonly string[],
): Promise<Listing<Reservation>> {
  const globs = globsOf(session, typed);
  const { env } = session.setting;
  return session.write(async (tx) => {
    const named = await recordsOf(tx, tx.caller.name, globs.flatMap(spellingsOf));
    const own = named.filter(({ token }) => token === null || !env.YD_CLAIM || token === env.YD_CLAIM);
    const owned = new Set(own.flatMap(({ glob }) => spellingsOf(glob)));
    const notOwn = globs.filter((glob) => !owned.has(glob));
    if (notOwn.length > 0) throw await notReserved(tx, notOwn, env);

    const live = await liveAmong(
      tx,
      own.map(({ id }) => id),
    );
    for (const record of own) await tx.remove(RESERVATION, "unreserve", record);
    const items = own
      .filter(({ id }) => live.has(id))
      .map((record) => viewRecord({ ...record, expiresAt: tx.now }, 0));
    return { items, total: items.length };
  });
}

async function notReserved(
  tx: Transaction,
  globs: readonly string[],
  env: Environment,
): Promise<YardmasterError> {
  const hold = (await liveHolds(tx)).find(({ glob }) => globs.includes(glob));
  if (hold !== undefined && !isCallers(hold, tx.caller, env))
    return filesReserved([{ wanted: hold.glob, hold }]);
  const hint = hold?.claim
    ? `It is held by your claim on ${hold.claim.task}, and is freed with it.`
    : "`agent-share who` shows what is reserved.";
  return new YardmasterError("NOT_FOUND", `You have no reservation of ${mention(globs)}.`, hint);
}
