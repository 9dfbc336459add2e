import type { DocumentKind } from "../documents/records.js";
import { badInput } from "../input/limits.js";
import { DAY } from "../input/time.js";
import type { Environment } from "../project/types.js";
import { oldBroadcasts } from "../share/messages.js";
import { MESSAGE } from "../share/records.js";
import { selectTasks } from "../tasks/lookup.js";
import { UNFINISHED } from "../tasks/readiness.js";
import { TASK } from "../tasks/records.js";
import type { Pass } from "./pass.js";

const DAILY_NOTE_DAYS = 7;
const TASK_DAYS = 14;
const MESSAGE_DAYS = 14;

/** A document is archived once it is both beyond the newest and that many days old. */
interface Retention {
  kind: DocumentKind;
  newest: number;
  days: number;
}

function retentions(env: Environment): Retention[] {
  return [
    { kind: "conversation", newest: 20, days: 0 },
    { kind: "daily", newest: 0, days: keepDays(env) },
  ];
}

function keepDays(env: Environment): number {
  const days = env.KEEP_DAYS?.trim() || String(DAILY_NOTE_DAYS);
  if (/^\d+$/.test(days)) return Number(days);
  throw badInput(`KEEP_DAYS is "${days}", which is not a whole number of days.`, "Set it like KEEP_DAYS=14.");
}

export async function archive(pass: Pass): Promise<void> {
  for (const retention of retentions(pass.env)) await archiveDocuments(pass, retention);
  await archiveTasks(pass);
  await archiveMessages(pass);
}

async function archiveDocuments(pass: Pass, { kind, newest, days }: Retention): Promise<void> {
  const latestFirst = (await pass.documents(kind)).reverse().sort((a, b) => b.updatedAt - a.updatedAt);
  const detail = newest > 0 ? `beyond the newest ${newest}` : `over ${days} days old`;
  for (const document of latestFirst.slice(newest)) {
    if (!document.pinned && document.updatedAt <= pass.tx.now - days * DAY)
      await pass.change(document, "archive", { state: "archived" }, detail);
  }
}

/** Only a flag changes, so dependents and ids are as they were. */
async function archiveTasks({ tx, changes }: Pass): Promise<void> {
  const unfinished = tx.db.selectFrom("tasks").where("status", "in", UNFINISHED);
  const old = tx.db
    .selectFrom("tasks")
    .where("archived", "=", 0)
    .where("status", "not in", UNFINISHED)
    .where("updatedAt", "<=", tx.now - TASK_DAYS * DAY)
    // The finished parts of work that is still going on stay in view.
    .where((eb) => eb.or([eb("parent", "is", null), eb("parent", "not in", unfinished.select("id"))]));
  for (const task of await selectTasks(old.orderBy("ordinal"))) {
    await tx.update(TASK, "archive", task, { archived: 1 });
    const detail = `${task.status} over ${TASK_DAYS} days ago`;
    changes.push({ kind: TASK.name, id: task.id, action: "archive", detail });
  }
}

async function archiveMessages({ tx, changes }: Pass): Promise<void> {
  for (const message of await oldBroadcasts(tx, tx.now - MESSAGE_DAYS * DAY)) {
    await tx.update(MESSAGE, "archive", message, { pending: 0 });
    const detail = `sent to ${message.recipient} over ${MESSAGE_DAYS} days ago`;
    changes.push({ kind: MESSAGE.name, id: message.id, action: "archive", detail });
  }
}
