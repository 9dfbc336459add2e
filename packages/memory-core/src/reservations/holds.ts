import { YardmasterError } from "../errors.js";
import { mention } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import type { Reader } from "../store/engine.js";
import { overlap, type Pattern, parseGlob } from "./glob.js";
import type { Reservation } from "./types.js";

/** A glob that is held now, by a reservation or by a live claim on a task that names it. */
export interface Hold {
  glob: string;
  agent: string;
  workspace: string | null;
  /** The claim that it belongs to, if any. */
  claim: { task: string; token: string; claimedBy: string | null } | null;
  reason: string | null;
  expiresAt: number;
}

export interface Clash {
  wanted: string;
  hold: Hold;
}

export async function liveHolds(reader: Reader, near?: Pick<Pattern, "base">): Promise<Hold[]> {
  return [...(await claimHolds(reader)), ...(await reservationHolds(reader, near))];
}

async function claimHolds({ db, now }: Reader): Promise<Hold[]> {
  const claims = await db
    .selectFrom("tasks")
    .select(["id", "files", "holder", "claimedBy", "claimedIn", "token", "leaseExpiresAt"])
    .where("status", "=", "claimed")
    .where("leaseExpiresAt", ">", now)
    .where("files", "<>", "[]")
    .orderBy("ordinal")
    .$narrowType<{ holder: string; token: string; leaseExpiresAt: number }>()
    .execute();
  return claims.flatMap(({ id, files, holder, claimedBy, claimedIn, token, leaseExpiresAt }) =>
    (JSON.parse(files) as string[]).map((glob) => ({
      glob,
      agent: holder,
      workspace: claimedIn,
      claim: { task: id, token, claimedBy },
      reason: null,
      expiresAt: leaseExpiresAt,
    })),
  );
}

function liveReservations({ db, now }: Reader) {
  return db
    .selectFrom("reservations as held")
    .leftJoin("tasks", (join) =>
      join
        .onRef("tasks.id", "=", "held.task")
        .onRef("tasks.token", "=", "held.token")
        .on("tasks.status", "=", "claimed"),
    )
    .where((eb) => eb(eb.fn.coalesce("expiresAt", "leaseExpiresAt"), ">", now));
}

/** Those of these reservations that still hold their files. */
export async function liveAmong(reader: Reader, ids: readonly string[]): Promise<Set<string>> {
  const named = liveReservations(reader).where("held.id", "in", reader.valueSet(ids));
  return new Set((await named.select("held.id").execute()).map(({ id }) => id));
}

/** With `near`, it may leave out those that cannot overlap it. */
async function reservationHolds(reader: Reader, near?: Pick<Pattern, "base">): Promise<Hold[]> {
  let query = liveReservations(reader)
    .select(["glob", "agent", "workspace", "task", "held.token", "claimedBy", "reason"])
    .select((eb) => eb.fn.coalesce("expiresAt", "leaseExpiresAt").as("until"))
    .orderBy("glob");
  if (near !== undefined && near.base !== "") {
    // Two globs can overlap only if one's base starts with the other's. "0" is the character after "/".
    const above = ["", ...[...near.base.matchAll(/\//g)].map(({ index }) => near.base.slice(0, index + 1))];
    query = query.where((eb) =>
      eb.or([
        eb("base", "in", reader.valueSet(above)),
        eb.between("base", near.base, `${near.base.slice(0, -1)}0`),
      ]),
    );
  }
  return (await query.execute()).map(({ glob, agent, workspace, task, token, claimedBy, reason, until }) => ({
    glob,
    agent,
    workspace,
    claim: task === null || token === null ? null : { task, token, claimedBy },
    reason,
    expiresAt: until as number,
  }));
}

/** Finds clashes with others' holds. It remembers what it has read, so it is good for one transaction. */
export class ClashFinder {
  readonly #clashes = new Map<string, Clash[]>();
  readonly #patterns = new Map<string, Pattern>();
  #claimHolds: Hold[] | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly isOwn: (hold: Hold) => boolean,
  ) {}

  async clashesWith(globs: readonly string[]): Promise<Clash[]> {
    const found: Clash[][] = [];
    for (const wanted of globs) {
      if (!this.#clashes.has(wanted)) this.#clashes.set(wanted, await this.#find(wanted, parseGlob(wanted)));
      found.push(this.#clashes.get(wanted) ?? []);
    }
    return found.flat();
  }

  async #find(wanted: string, pattern: Pattern): Promise<Clash[]> {
    this.#claimHolds ??= await claimHolds(this.reader);
    return [...this.#claimHolds, ...(await reservationHolds(this.reader, pattern))]
      .filter((hold) => !this.isOwn(hold) && overlap(pattern, this.#patternOf(hold)))
      .map((hold) => ({ wanted, hold }));
  }

  #patternOf({ glob }: Hold): Pattern {
    if (!this.#patterns.has(glob)) this.#patterns.set(glob, parseGlob(glob));
    return this.#patterns.get(glob) as Pattern;
  }
}

/** A claim's files are held against other claims even of the same name, but not against its holder's reservations. */
export function clashFinderForClaim(
  reader: Reader,
  holder: string,
  token: string | null = null,
): ClashFinder {
  return new ClashFinder(reader, ({ agent, claim }) =>
    claim === null ? agent === holder : claim.token === token,
  );
}

export function describeClash({ wanted, hold }: Clash): string {
  const subject = wanted === hold.glob ? `${wanted} is` : `${wanted} overlaps ${hold.glob}, which is`;
  const purpose = hold.claim === null ? "" : ` for ${hold.claim.task}`;
  return `${subject} reserved by ${hold.agent}${purpose} until ${isoTime(hold.expiresAt)}${hold.reason ? ` (${hold.reason.slice(0, 200)})` : ""}`;
}

export function filesReserved(clashes: readonly Clash[]): YardmasterError {
  return new YardmasterError(
    "FILES_RESERVED",
    `${mention(clashes.map(describeClash), 3, "; ")}.`,
    "Work on other files for now, or write to the holder: `agent-share who` shows who is active.",
  );
}

export function viewHold({ glob, agent, claim, reason, expiresAt }: Hold): Reservation {
  return { id: glob, agent, task: claim?.task ?? null, reason, expiresAt: isoTime(expiresAt) };
}
