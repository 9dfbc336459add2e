import { YardmasterError } from "../errors.js";
import { type Limited, type Listing, rowLimit } from "../input/listing.js";
import { didYouMean } from "../input/near-misses.js";
import { DAY, type Duration, isoTime, parseDuration } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { historyOf } from "../store/journal.js";
import type { Transaction } from "../store/transaction.js";
import { STATE, type StateRecord } from "./records.js";
import type { SharedState, StateSummary } from "./types.js";

function summaryOf({
  agent,
  version,
  bytes,
  updatedAt,
  updatedBy,
  archived,
}: Omit<StateRecord, "content">): StateSummary {
  return { id: agent, version, bytes, updatedAt: isoTime(updatedAt), updatedBy, archived: archived === 1 };
}

function viewState(record: StateRecord): SharedState {
  return { ...summaryOf({ ...record, ...STATE.derive?.(record) }), content: record.content };
}

export function findState({ db }: Reader, agent: string): Promise<StateRecord | undefined> {
  return db.selectFrom("states").selectAll().where("agent", "=", agent).executeTakeFirst();
}

/** Counts on from the journal, since a rollback may have put an earlier version back. */
async function nextVersion({ db }: Reader, agent: string): Promise<number> {
  const writes = db
    .selectFrom("journal")
    .where("record", "=", agent)
    .where("kind", "=", STATE.name)
    .where("action", "=", "write");
  return (await countRows(writes)) + 1;
}

export async function writeState(tx: Transaction, agent: string, content: string): Promise<StateSummary> {
  const known = await findState(tx, checkAgentName(agent));
  const fields = {
    version: await nextVersion(tx, agent),
    archived: 0,
    updatedAt: tx.now,
    updatedBy: tx.caller.name,
    content,
  };
  return summaryOf(
    known
      ? await tx.update(STATE, "write", known, fields)
      : await tx.insert(STATE, "write", { agent, bytes: 0, ...fields }),
  );
}

async function noState({ db }: Reader, agent: string): Promise<YardmasterError> {
  const names = (await db.selectFrom("states").select("agent").execute()).map((row) => row.agent);
  const hint = await didYouMean(agent, names, "`agent-share list` shows who has shared theirs.");
  return new YardmasterError("NOT_FOUND", `${agent} has shared no state.`, hint);
}

/** Every version that was written, oldest first. */
export async function stateHistory(reader: Reader, agent: string): Promise<SharedState[]> {
  const versions: SharedState[] = [];
  let state = {} as StateRecord;
  for (const { action, after } of await historyOf(reader, STATE.name, agent)) {
    state = { ...state, ...after };
    if (action === "write") versions.push(viewState(state));
  }
  if (versions.length === 0) throw await noState(reader, agent);
  return versions;
}

export async function readState(
  reader: Reader,
  agent: string,
  version: number | undefined,
): Promise<SharedState> {
  if (version === undefined) {
    const state = await findState(reader, agent);
    if (state === undefined) throw await noState(reader, agent);
    return viewState(state);
  }
  const versions = await stateHistory(reader, agent);
  const wanted = versions.find((each) => each.version === version);
  if (wanted !== undefined) return wanted;
  throw new YardmasterError(
    "NOT_FOUND",
    `${agent}'s state has no version ${version}.`,
    `Its versions are 1 to ${versions.length}.`,
  );
}

export async function listStates(
  { db }: Reader,
  options: Limited & { all?: boolean },
): Promise<Listing<StateSummary>> {
  const query = options.all ? db.selectFrom("states") : db.selectFrom("states").where("archived", "=", 0);
  const rows = await query
    .select(["agent", "version", "bytes", "updatedAt", "updatedBy", "archived"])
    .orderBy("updatedAt", "desc")
    .orderBy("agent")
    .limit(rowLimit(options))
    .execute();
  return { items: rows.map(summaryOf), total: await countRows(query) };
}

/** An archived state is left out of the list, and can still be read. */
export async function archiveStates(
  tx: Transaction,
  olderThan: Duration = DAY,
): Promise<Listing<StateSummary>> {
  const cutOff = tx.now - parseDuration("age", olderThan);
  const old = await tx.db
    .selectFrom("states")
    .selectAll()
    .where("archived", "=", 0)
    .where("updatedAt", "<=", cutOff)
    .orderBy("agent")
    .execute();
  const items: StateSummary[] = [];
  for (const state of old) items.push(summaryOf(await tx.update(STATE, "archive", state, { archived: 1 })));
  return { items, total: items.length };
}
