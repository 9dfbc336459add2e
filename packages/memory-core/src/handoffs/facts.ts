import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { viewConversation } from "../conversations/view.js";
import { listDecisions } from "../decisions/queries.js";
import type { Decision } from "../decisions/types.js";
import { activeDocuments, selectDocuments } from "../documents/rows.js";
import { type Position, readHead } from "../git/head.js";
import type { Listing } from "../input/listing.js";
import { DAY } from "../input/time.js";
import { listPitfalls } from "../knowledge/pitfalls.js";
import type { Pitfall } from "../knowledge/types.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { findWorkspace } from "../store/workspaces.js";
import { inClaimOrder, selectTasks, type TaskQuery } from "../tasks/lookup.js";
import { nextTasks } from "../tasks/queries.js";
import type { TaskRow } from "../tasks/records.js";
import type { Task } from "../tasks/types.js";
import { type FileChange, readHistory, uncommittedChanges } from "./history.js";

export const MOST_ROWS = 10;
const MOST_NOTES = 3;

/** All that git and the memory can tell the next agent. */
export interface Facts extends Position {
  /** By the store's clock, which orders handoffs and tasks from all machines. */
  now: number;
  commits: string[];
  changes: FileChange[];
  /** This workspace's, each with its latest notes. */
  claims: Listing<TaskRow & { notes: string[] }>;
  finished: Listing<TaskRow>;
  failed: Listing<TaskRow>;
  deferred: Listing<TaskRow>;
  ready: Listing<Task>;
  decisions: Listing<Decision>;
  pitfalls: Listing<Pitfall>;
  /** The caller's latest, if it is from the past day. Never one that this machine keeps to itself: handoffs are shared. */
  conversation: ReturnType<typeof viewConversation> | undefined;
}

/** @param since the time of the previous handoff, which told of the tasks that were finished before it */
export async function gatherFacts(session: Session, since: number): Promise<Facts> {
  const { setting } = session;
  const [head, history, uncommitted, stored, ready] = await Promise.all([
    readHead(setting.workspace.path, setting.env),
    readHistory(setting, "-5"),
    uncommittedChanges(setting),
    session.read((reader) => storedFacts(reader, session, since)),
    nextTasks(session, { limit: 3 }),
  ]);
  const listed = new Set(uncommitted.map(({ path }) => path));
  const edited = (stored.conversation?.filesModified ?? [])
    .filter((path) => !listed.has(path) && existsSync(resolve(setting.workspace.path, path)))
    .map((path): FileChange => ({ path, change: "modified" }));
  return { ...head, ...stored, ready, commits: history?.commits ?? [], changes: [...uncommitted, ...edited] };
}

async function storedFacts(
  reader: Reader,
  { setting, caller }: Session,
  since: number,
): Promise<Omit<Facts, keyof Position | "commits" | "changes" | "ready">> {
  const { db, now } = reader;
  const here = (await findWorkspace(reader, setting.workspace))?.id ?? "";
  const having = (status: TaskRow["status"]): TaskQuery =>
    db.selectFrom("tasks").where("status", "=", status);
  const some = async (query: TaskQuery, order = inClaimOrder): Promise<Listing<TaskRow>> => ({
    items: await selectTasks(order(query).limit(MOST_ROWS)),
    total: await countRows(query),
  });
  const withNotes = async (task: TaskRow): Promise<TaskRow & { notes: string[] }> => {
    const notes = db.selectFrom("notes").select("text").where("task", "=", task.id);
    const latest = await notes.orderBy("ordinal", "desc").limit(MOST_NOTES).execute();
    return { ...task, notes: latest.map(({ text }) => text).reverse() };
  };

  const claims = await some(having("claimed").where("claimedIn", "=", here));
  const [conversation] = await selectDocuments(
    activeDocuments(reader, "conversation")
      .where("updatedBy", "=", caller.name)
      .where("updatedAt", ">", now - DAY)
      .orderBy("updatedAt", "desc")
      .limit(1),
  );
  return {
    now,
    claims: { ...claims, items: await Promise.all(claims.items.map(withNotes)) },
    finished: await some(
      having("done").where("finishedIn", "=", here).where("finishedAt", ">=", since),
      (query) => query.orderBy("finishedAt", "desc"),
    ),
    failed: await some(having("failed")),
    deferred: await some(having("open").where("deferredUntil", ">", now)),
    decisions: await listDecisions(reader, { inForce: true, limit: MOST_ROWS }),
    pitfalls: await listPitfalls(reader, { limit: MOST_ROWS }),
    conversation: conversation && viewConversation(conversation),
  };
}
