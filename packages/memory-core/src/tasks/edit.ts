import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { mention } from "../input/listing.js";
import { shellWord } from "../input/shell-word.js";
import { requireText } from "../input/text.js";
import type { Duration } from "../input/time.js";
import { workspaceGlob } from "../project/paths.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Written } from "../written.js";
import { changeTask, type Outcome } from "./change.js";
import { checkDependencyIds, checkFields } from "./fields.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { checkHolder, isHolder, leaseLength, renewLease, tokenFor } from "./holder.js";
import { missingTasks, requireTask } from "./lookup.js";
import { wrongStatus } from "./obstacles.js";
import { NOTE } from "./records.js";
import type { AddedTask, ClaimProof, Note, Task, TaskFields } from "./types.js";
import { viewNote, viewTask } from "./view.js";

export async function editTask(session: Session, id: string, changes: TaskFields & ClaimProof): Outcome {
  const fields = checkFields(changes, (glob) => workspaceGlob(session.setting, glob));
  if (Object.keys(fields).length === 0) {
    throw badInput("Nothing to change was given.", "Give a title, body, priority, parent, labels or files.");
  }
  return changeTask(session, { id, action: "edit", proof: changes }, async ({ tx, task, edit }) => {
    if (fields.parent) await requireTask(tx, fields.parent);
    await edit.update(task, fields);
  });
}

export async function renewTask(
  session: Session,
  id: string,
  options: ClaimProof & { lease?: Duration },
): Outcome {
  const leaseMs = options.lease === undefined ? undefined : leaseLength(options.lease);
  return changeTask(session, { id, action: "renew", proof: options }, async ({ tx, task }) => {
    if (task.status !== "claimed") throw wrongStatus(task, "renew");
    await renewLease(tx, task, { leaseMs, strictly: true });
  });
}

async function linkedAmong(tx: Transaction, id: string, targets: readonly string[]): Promise<Set<string>> {
  const rows = await tx.db
    .selectFrom("dependencies")
    .select("dependsOn")
    .where("task", "=", id)
    .where("dependsOn", "in", tx.valueSet(targets))
    .execute();
  return new Set(rows.map((row) => row.dependsOn));
}

export async function addDependencies(
  session: Session,
  id: string,
  dependsOn: readonly string[],
  proof: ClaimProof,
): Promise<AddedTask> {
  const targets = checkDependencyIds(dependsOn);
  let missing: string[] = [];
  const { unblocked: _, ...task } = await changeTask(
    session,
    { id, action: "dep add", proof },
    async ({ tx, edit }) => {
      const linked = await linkedAmong(tx, id, targets);
      await edit.link(
        targets.filter((target) => !linked.has(target)).map((target) => ({ task: id, dependsOn: target })),
      );
      missing = await missingTasks(tx, targets);
    },
  );
  return { ...task, missing };
}

export function removeDependencies(
  session: Session,
  id: string,
  dependsOn: readonly string[],
  proof: ClaimProof,
): Outcome {
  return changeTask(session, { id, action: "dep rm", proof }, async ({ tx, edit }) => {
    const linked = await linkedAmong(tx, id, dependsOn);
    const unknown = dependsOn.filter((target) => !linked.has(target));
    if (unknown.length > 0) {
      const hint = `\`agent-tasks show ${shellWord(id)}\` lists its dependencies.`;
      throw new YardmasterError("NOT_FOUND", `${id} does not depend on ${mention(unknown)}.`, hint);
    }
    await edit.unlink([...linked].map((target) => ({ task: id, dependsOn: target })));
  });
}

export async function insertNote(tx: Transaction, task: string, text: string): Promise<Note> {
  const note = {
    id: await tx.freshId("n"),
    task,
    ordinal: tx.head + 1,
    agent: tx.caller.name,
    createdAt: tx.now,
    text,
  };
  return viewNote(await tx.insert(NOTE, "note", note));
}

/** Open to all. */
export async function addNote(
  session: Session,
  id: string,
  text: string,
  proof: ClaimProof,
): Promise<Written<Note>> {
  const content = requireText("note", text);
  return session.write(async (tx) => {
    const task = await requireTask(tx, id);
    if (isHolder(task, tx.caller, tokenFor(id, proof, session.setting.env))) await renewLease(tx, task);
    return insertNote(tx, id, content);
  });
}

export function removeTask(session: Session, id: string, proof: ClaimProof): Promise<Task> {
  return session.write(async (tx) => {
    const task = await requireTask(tx, id);
    checkHolder(tx, task, tokenFor(id, proof, session.setting.env));
    const children = await tx.db.selectFrom("tasks").select("id").where("parent", "=", id).execute();
    if (children.length > 0) {
      throw new YardmasterError(
        "TASK_BLOCKED",
        `${id} still has children: ${mention(children.map((child) => child.id))}.`,
        "Remove them first, or give them another parent with `agent-tasks edit`.",
      );
    }
    const removed = await viewTask(tx, task);
    const edit = new GraphEdit(tx, "remove");
    await edit.remove(task);
    await edit.finish();
    return removed;
  });
}
