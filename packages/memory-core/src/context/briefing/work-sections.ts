import { mention } from "../../input/listing.js";
import { shellWord } from "../../input/shell-word.js";
import type { Session } from "../../session.js";
import { unreadBy } from "../../share/messages.js";
import { activeAgents } from "../../share/who.js";
import { countRows } from "../../store/count.js";
import type { Reader } from "../../store/engine.js";
import { findWorkspace } from "../../store/workspaces.js";
import { inClaimOrder, readyFor, selectTasks } from "../../tasks/lookup.js";
import { blockersOf, obstaclesOf } from "../../tasks/obstacles.js";
import { hasLiveClaim, isReady } from "../../tasks/readiness.js";
import type { TaskRow } from "../../tasks/records.js";
import type { Section } from "./fit.js";
import { inline, quoted, span } from "./wording.js";

// The parts of a briefing that tell who is doing what.

/** The caller's claims and this workspace's. */
export async function claimsAtHand(reader: Reader, { caller, setting }: Session): Promise<TaskRow[]> {
  const here = (await findWorkspace(reader, setting.workspace))?.id ?? "";
  return selectTasks(
    inClaimOrder(reader.db.selectFrom("tasks"))
      .where("status", "=", "claimed")
      .where((eb) => eb.or([eb("holder", "=", caller.name), eb("claimedIn", "=", here)])),
  );
}

export async function claimsSection(
  reader: Reader,
  { caller }: Session,
  claims: readonly TaskRow[],
): Promise<Section> {
  const own = claims.filter(({ holder }) => holder === caller.name);
  const shown = [...own, ...claims.filter(({ holder }) => holder !== caller.name)].slice(0, 30);
  const items: string[] = [];
  for (const task of shown) {
    const isOwn = task.holder === caller.name;
    const lease = hasLiveClaim(task, reader.now)
      ? `${span((task.leaseExpiresAt ?? 0) - reader.now)} left`
      : `lease lapsed${isReady(task, reader.now) ? ", so anyone may claim it" : ""}`;
    const parked = task.parked && !isOwn ? "; parked, `agent-context resume` adopts it" : "";
    const files = task.files.length > 0 ? `; files ${mention(task.files, 4)}` : "";
    const notes = reader.db.selectFrom("notes").select("text").where("task", "=", task.id);
    const note =
      isOwn || task.parked ? await notes.orderBy("ordinal", "desc").limit(1).executeTakeFirst() : undefined;
    const head = `- ${task.id}: ${inline(task.title)} (${isOwn ? "yours" : task.holder}; ${lease}${parked}${files})`;
    items.push(note ? `${head}\n  Last note: ${inline(note.text)}` : head);
  }
  return {
    title: "Claims",
    items,
    total: claims.length,
    first: 6,
    more: "agent-tasks list --status claimed",
  };
}

export async function messagesSection(reader: Reader, session: Session): Promise<Section> {
  const unread = unreadBy(reader, session);
  const messages = await unread
    .select(["id", "sender", "text"])
    .orderBy("ordinal", "desc")
    .limit(20)
    .execute();
  const items = messages.map(({ id, sender, text }) => `- ${id} from ${sender}: ${inline(text, 100)}`);
  return {
    title: "Unread messages",
    items,
    total: await countRows(unread),
    first: 5,
    more: "agent-share inbox",
  };
}

export async function taskSection(reader: Reader, task: TaskRow): Promise<Section> {
  const awaited = reader.db.selectFrom("dependencies").select("dependsOn").where("task", "=", task.id);
  const results = await reader.db
    .selectFrom("tasks")
    .select(["id", "result"])
    .where("id", "in", awaited)
    .where("result", "is not", null)
    .limit(10)
    .execute();
  const obstacles = (await obstaclesOf(reader, task)).filter(({ kind }) => kind !== "claim").slice(0, 5);
  const items = [
    `- ${task.id}: ${inline(task.title)} (${task.status})${task.body && `\n${quoted(task.body)}`}`,
    ...(task.feedback ? [`- A reviewer sent it back: ${inline(task.feedback, 120)}`] : []),
    ...obstacles.map(({ message }) => `- ${message}`),
    ...results.map(({ id, result }) => `- Result of ${id}: ${inline(result ?? "", 100)}`),
  ];
  return { title: "The task", items, first: 6, more: `agent-tasks show ${shellWord(task.id)}` };
}

/** @param told claims that have a section of their own, and so are not listed again once they have lapsed */
export async function queueSections(
  reader: Reader,
  { caller }: Session,
  most: number,
  told: readonly TaskRow[],
): Promise<Section[]> {
  const tasks = reader.db.selectFrom("tasks");
  const ready = readyFor(tasks, reader.now, caller.source === "operator" ? [] : [caller.name]);
  const lapsed = told.filter((task) => isReady(task, reader.now)).map(({ id }) => id);
  const best = await inClaimOrder(ready.where("id", "not in", reader.valueSet(lapsed)))
    .select(["id", "title", "priority"])
    .limit(most)
    .execute();
  const forAnyone = await readyFor(tasks, reader.now)
    .select(({ fn }) => [fn.countAll().as("total"), fn.count("keptFor").as("kept")])
    .executeTakeFirstOrThrow();
  // A second pass over every ready task is needed only if some are kept for one agent.
  const readyTotal = Number(forAnyone.kept) > 0 ? await countRows(ready) : Number(forAnyone.total);

  const troubled = tasks.where("status", "in", ["review", "failed"]);
  const needing = await troubled.select(["id", "title", "status"]).limit(most).execute();
  // Counted by difference: both counts come from an index, and reading 100,000 rows would take too long.
  const openTotal = await countRows(tasks.where("status", "=", "open"));
  const readyOpen =
    Number(forAnyone.total) - (await countRows(readyFor(tasks.where("status", "=", "claimed"), reader.now)));
  const waiting =
    openTotal > readyOpen
      ? await selectTasks(tasks.where("status", "=", "open").where("readyAt", "is", null).limit(3))
      : [];
  const blocked = needing.map(
    ({ id, title, status }) =>
      `- ${id}: ${inline(title, 30)} (${status === "review" ? "awaits review" : "failed"})`,
  );
  for (const task of waiting) {
    const blockers = (await blockersOf(reader, task)).map(({ id }) => id);
    blocked.push(
      `- ${task.id}: ${inline(task.title, 30)} (${blockers.length > 0 ? `waits for ${mention(blockers, 3)}` : "put off"})`,
    );
  }
  return [
    {
      title: "Ready tasks",
      items: best.map(({ id, title, priority }) => `- ${id} (P${priority}): ${inline(title, 40)}`),
      total: readyTotal - lapsed.length,
      first: 4,
      more: "agent-tasks next",
    },
    {
      title: "Blocked tasks",
      items: blocked,
      total: openTotal - readyOpen + (await countRows(troubled)),
      first: 3,
      more: "agent-tasks status",
    },
  ];
}

export async function agentsSection(reader: Reader, { caller }: Session): Promise<Section> {
  const others = (await activeAgents(reader, { limit: 0 })).items.filter(({ id }) => id !== caller.name);
  const items = others.slice(0, 20).map(({ id, claims, files }) => {
    const work = [
      claims.length > 0 &&
        `on ${mention(
          claims.map((claim) => claim.id),
          3,
        )}`,
      files.length > 0 &&
        `holds ${mention(
          files.map((file) => file.id),
          4,
        )}`,
    ];
    return `- ${id}${work.some(Boolean) ? `: ${work.filter(Boolean).join("; ")}` : ""}`;
  });
  return { title: "Other agents", items, total: others.length, first: 4, more: "agent-share who" };
}
