import { rowLimit } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { entryOf, type JournalEntry, journalHead } from "../store/journal.js";
import type { Feed, FeedItem, FeedOptions } from "./types.js";

const FEED_LIMIT = 50;
const SUMMARY_LENGTH = 160;
/** Kinds whose entries only accompany another's, or concern no one else. */
const QUIET_KINDS = ["receipt", "attempt"];
/** The fields that say most about a change, in order. */
const TELLING_FIELDS = ["title", "decision", "text", "result", "glob", "label", "holder", "target"];

function feedItemOf({ seq, at, agent, kind, record, action, before, after }: JournalEntry): FeedItem {
  const fields = after ?? before ?? {};
  const telling = TELLING_FIELDS.map((field) => fields[field]).find(
    (value) => typeof value === "string" && value !== agent,
  );
  const about = [
    fields.recipient && `to ${fields.recipient}`,
    kind === "note" && `on ${fields.task}`,
    kind === "decision" && fields.topic,
  ];
  const summary = [...about, telling]
    .filter(Boolean)
    .join(": ")
    .slice(0, SUMMARY_LENGTH)
    .replace(/\s+/g, " ")
    .toWellFormed();
  return { id: String(seq), at: isoTime(at), agent, kind, record, action, summary };
}

/** Someone who has never looked gets the latest changes. After that, none is skipped: the rest wait for the next look. */
async function changesAfter(
  reader: Reader,
  agent: string,
  position: number | undefined,
  limit: number,
): Promise<Feed> {
  const query = reader.db
    .selectFrom("journal")
    .where("seq", ">", position ?? 0)
    .where("agent", "<>", agent)
    .where("kind", "not in", QUIET_KINDS)
    .where("action", "not in", ["ack", "start"]);
  const rows = await query
    .selectAll()
    .orderBy("seq", position === undefined ? "desc" : "asc")
    .limit(limit)
    .execute();
  const items = rows.sort((a, b) => a.seq - b.seq).map((row) => feedItemOf(entryOf(row)));
  return { items, total: items.length < limit ? items.length : await countRows(query) };
}

/** Also returns the position that the next look should start after. */
async function look(
  session: Session,
  options: FeedOptions,
): Promise<Feed & { revision: string; position: number }> {
  const { name } = session.caller;
  return session.read(async (reader) => {
    const agent = await reader.db
      .selectFrom("agents")
      .select("feedPosition")
      .where("name", "=", name)
      .executeTakeFirst();
    const position = options.after ?? agent?.feedPosition ?? undefined;
    const limit = rowLimit(options, FEED_LIMIT);
    const feed = await changesAfter(reader, name, position, limit);
    const reached = feed.items.length < limit ? await journalHead(reader) : Number(feed.items.at(-1)?.id);
    return { ...feed, revision: reader.revision, position: reached };
  });
}

async function markSeen(session: Session, position: number): Promise<void> {
  await session.write(async ({ db, caller }) => {
    const behind = db.updateTable("agents").where("name", "=", caller.name);
    await behind
      .set({ feedPosition: position })
      .where((eb) => eb(eb.fn.coalesce("feedPosition", eb.lit(-1)), "<", position))
      .execute();
    return {};
  });
}

export async function readFeed(session: Session, options: FeedOptions): Promise<Feed> {
  const { items, total, position } = await look(session, options);
  if (!options.peek) await markSeen(session, position);
  return { items, total };
}

export async function* followFeed(
  session: Session,
  options: FeedOptions & { signal?: AbortSignal },
): AsyncGenerator<FeedItem> {
  for (let { after } = options; !options.signal?.aborted; ) {
    const { items, revision, position } = await look(session, { ...options, after });
    yield* items;
    after = position;
    if (items.length === 0)
      await session.changedSince(revision, { timeoutMs: Infinity, signal: options.signal });
    else if (!options.peek) await markSeen(session, position);
  }
}
