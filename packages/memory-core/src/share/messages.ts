import { basename } from "node:path";
import type { SelectQueryBuilder } from "kysely";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { type Limited, type Listing, rowLimit } from "../input/listing.js";
import { nearMisses } from "../input/near-misses.js";
import { checkName, requireText } from "../input/text.js";
import { isoTime, parseDuration } from "../input/time.js";
import { checkAgentName } from "../project/caller.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import type { Tables } from "../store/tables.js";
import type { Transaction } from "../store/transaction.js";
import { workspacePaths } from "../store/workspaces.js";
import { EVERYONE, MESSAGE, type MessageRecord, RECEIPT } from "./records.js";
import type { InboxOptions, Message, NewMessage, SentMessage } from "./types.js";

type MessageQuery = SelectQueryBuilder<Tables, "messages", object>;

async function viewMessages(reader: Reader, records: readonly MessageRecord[]): Promise<Message[]> {
  const receipts = await reader.db
    .selectFrom("receipts")
    .selectAll()
    .where("message", "in", reader.valueSet(records.map(({ id }) => id)))
    .orderBy("agent")
    .execute();
  const readers = new Map(records.map(({ id }): [string, string[]] => [id, []]));
  for (const { message, agent } of receipts) readers.get(message)?.push(agent);
  return records.map((record) => viewMessage(record, readers.get(record.id) ?? []));
}

function viewMessage(
  { id, sender, recipient, text, thread, replyTo, createdAt }: MessageRecord,
  acknowledgedBy: string[],
): Message {
  return {
    id,
    from: sender,
    to: recipient,
    text,
    thread,
    replyTo,
    createdAt: isoTime(createdAt),
    acknowledgedBy,
  };
}

export function findMessage({ db }: Reader, id: string): Promise<MessageRecord | undefined> {
  return db.selectFrom("messages").selectAll().where("id", "=", id).executeTakeFirst();
}

async function requireMessage(reader: Reader, id: string): Promise<MessageRecord> {
  const message = await findMessage(reader, id);
  if (message !== undefined) return message;
  throw new YardmasterError(
    "NOT_FOUND",
    `There is no message ${id}.`,
    "`agent-share inbox --all` shows yours, with their ids.",
  );
}

/** A message's id stands for its thread. */
async function threadNamed(reader: Reader, name: string): Promise<string> {
  return (await findMessage(reader, name))?.thread ?? checkName("thread", name);
}

export async function sendMessage(
  tx: Transaction,
  { to, text, replyTo, thread }: NewMessage,
): Promise<SentMessage> {
  const id = await tx.freshId("m");
  const answered = replyTo ? await requireMessage(tx, replyTo) : undefined;
  const record = await tx.insert(MESSAGE, "send", {
    id,
    ordinal: tx.head + 1,
    createdAt: tx.now,
    sender: tx.caller.name,
    recipient: to.toLowerCase() === EVERYONE ? EVERYONE : checkAgentName(to),
    thread: thread ? await threadNamed(tx, thread) : (answered?.thread ?? id),
    replyTo: answered?.id ?? null,
    pending: 1,
    text: requireText("message", text),
  });
  const agents = tx.db.selectFrom("agents").select("name");
  const isAgent =
    record.recipient === EVERYONE || (await agents.where("name", "=", to).executeTakeFirst()) !== undefined;
  const names = isAgent ? [to] : await knownNames(tx);
  const recipientKnown = names.includes(to);
  return {
    ...viewMessage(record, []),
    recipientKnown,
    similarNames: recipientKnown ? [] : await nearMisses(to, names),
  };
}

async function knownNames(tx: Transaction): Promise<string[]> {
  const agents = await tx.db.selectFrom("agents").select("name").execute();
  const holders = await tx.db
    .selectFrom("tasks")
    .select("holder as name")
    .where("status", "=", "claimed")
    .execute();
  const worktrees = [...(await workspacePaths(tx)).values()].map((path) => basename(path));
  return [...new Set([...[...agents, ...holders].flatMap(({ name }) => name ?? []), ...worktrees])];
}

/** To the caller by name; or from someone else, to the caller's worktree or to everyone. */
function addressedTo({ db }: Reader, { caller, setting }: Session): MessageQuery {
  return db
    .selectFrom("messages")
    .where("recipient", "in", [caller.name, basename(setting.workspace.path), EVERYONE])
    .where((eb) => eb.or([eb("recipient", "=", caller.name), eb("sender", "<>", caller.name)]));
}

export function unreadBy(reader: Reader, session: Session): MessageQuery {
  return addressedTo(reader, session)
    .where("pending", "=", 1)
    .where((eb) =>
      eb.not(
        eb.exists(
          eb
            .selectFrom("receipts")
            .select("agent")
            .whereRef("message", "=", "messages.id")
            .where("agent", "=", session.caller.name),
        ),
      ),
    );
}

/** The messages to everyone or to a worktree that are still in inboxes. One to an agent waits for that agent. */
export async function oldBroadcasts(reader: Reader, sentBy: number): Promise<MessageRecord[]> {
  const agents = new Set(
    (await reader.db.selectFrom("agents").select("name").execute()).map(({ name }) => name),
  );
  const worktrees = [...(await workspacePaths(reader)).values()].map((path) => basename(path));
  return reader.db
    .selectFrom("messages")
    .selectAll()
    .where("recipient", "in", reader.valueSet([EVERYONE, ...worktrees.filter((name) => !agents.has(name))]))
    .where("pending", "=", 1)
    .where("createdAt", "<=", sentBy)
    .orderBy("ordinal")
    .execute();
}

async function inThread(
  reader: Reader,
  query: MessageQuery,
  { thread }: InboxOptions,
): Promise<MessageQuery> {
  return thread === undefined ? query : query.where("thread", "=", await threadNamed(reader, thread));
}

/** Always oldest first. Past the limit, it keeps the oldest of the unread, and the newest of the others. */
async function messagesFor(
  reader: Reader,
  session: Session,
  options: InboxOptions,
): Promise<Listing<Message>> {
  const messages = await inThread(reader, reader.db.selectFrom("messages"), options);
  let past: MessageQuery | undefined;
  if (options.sent) past = messages.where("sender", "=", session.caller.name);
  else if (options.thread !== undefined) past = messages;
  else if (options.all) past = addressedTo(reader, session);

  const query = past ?? unreadBy(reader, session);
  const records = await query
    .selectAll()
    .orderBy("ordinal", past ? "desc" : "asc")
    .limit(rowLimit(options))
    .execute();
  return {
    items: await viewMessages(reader, past ? records.reverse() : records),
    total: await countRows(query),
  };
}

export async function latestMessages(reader: Reader, options: Limited): Promise<Listing<Message>> {
  const query = reader.db.selectFrom("messages");
  const records = await query.selectAll().orderBy("ordinal", "desc").limit(rowLimit(options)).execute();
  return { items: await viewMessages(reader, records), total: await countRows(query) };
}

async function hasUnread(reader: Reader, session: Session, options: InboxOptions): Promise<boolean> {
  const unread = await inThread(reader, unreadBy(reader, session), options);
  return (await unread.select("id").limit(1).executeTakeFirst()) !== undefined;
}

/** Only an unread message ends a wait, so the start of a thread does not pass for its answer. */
export async function readInbox(session: Session, options: InboxOptions): Promise<Listing<Message>> {
  const { clock } = session.setting;
  const patience =
    options.timeout === undefined ? (options.wait ? Infinity : 0) : parseDuration("timeout", options.timeout);
  if (options.sent && patience > 0)
    throw badInput("Only incoming messages can be waited for.", "Wait, or list those that you sent.");
  const deadline = clock() + patience;
  for (;;) {
    options.signal?.throwIfAborted();
    const { inbox, revision } = await session.read(async (reader) => ({
      inbox:
        clock() >= deadline || (await hasUnread(reader, session, options))
          ? await messagesFor(reader, session, options)
          : undefined,
      revision: reader.revision,
    }));
    if (inbox !== undefined) return inbox;
    await session.changedSince(revision, { timeoutMs: deadline - clock(), signal: options.signal });
  }
}

export function acknowledge(session: Session, ids: readonly string[] | "all"): Promise<Listing<Message>> {
  return session.write(async (tx) => {
    if (ids.length === 0)
      throw badInput("No message was named.", "Give the ids that `agent-share inbox` shows, or --all.");
    const named = ids === "all" ? [] : [...new Set(ids)];
    for (const id of named) await requireAddressee(tx, session, id);
    const unread = unreadBy(tx, session).selectAll().orderBy("ordinal");
    const records = await (ids === "all" ? unread : unread.where("id", "in", tx.valueSet(named))).execute();
    for (const record of records) {
      await tx.insert(RECEIPT, "ack", { message: record.id, agent: tx.caller.name });
      const isPersonal = record.recipient === tx.caller.name && record.recipient !== EVERYONE;
      if (isPersonal) await tx.update(MESSAGE, "ack", record, { pending: 0 });
    }
    return { items: await viewMessages(tx, records), total: records.length };
  });
}

async function requireAddressee(tx: Transaction, session: Session, id: string): Promise<void> {
  const { recipient } = await requireMessage(tx, id);
  if (await addressedTo(tx, session).select("id").where("id", "=", id).executeTakeFirst()) return;
  throw new YardmasterError(
    "NOT_FOUND",
    `${id} is not in your inbox: it went to ${recipient}.`,
    "`agent-share inbox` shows yours.",
  );
}
