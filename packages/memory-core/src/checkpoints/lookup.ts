import type { SelectQueryBuilder } from "kysely";
import { YardmasterError } from "../errors.js";
import { didYouMean } from "../input/near-misses.js";
import { isoTime } from "../input/time.js";
import type { Reader } from "../store/engine.js";
import { decode } from "../store/record-kind.js";
import type { Tables } from "../store/tables.js";
import { CHECKPOINT, type CheckpointRecord, RESTORE, type RestoreRecord } from "./records.js";
import { optionsFor } from "./scope.js";
import type { Checkpoint, InterruptedRestore } from "./types.js";

export const LATEST = "latest";

export async function newestFirst(
  query: SelectQueryBuilder<Tables, "checkpoints", object>,
): Promise<CheckpointRecord[]> {
  return (await query.selectAll().orderBy("position", "desc").execute()).map((row) =>
    decode(CHECKPOINT, row),
  );
}

/** An id finds any workspace's checkpoint. A label, or `latest`, finds the newest saved on request in this one. */
export async function requireCheckpoint(
  { db }: Reader,
  workspace: string,
  name: string,
): Promise<CheckpointRecord> {
  const [byId] = await newestFirst(db.selectFrom("checkpoints").where("id", "=", name));
  if (byId !== undefined) return refuseIfElsewhere(db, byId, workspace);
  const saved = db.selectFrom("checkpoints").where("workspace", "=", workspace).where("automatic", "=", 0);
  const [byName] = await newestFirst((name === LATEST ? saved : saved.where("label", "=", name)).limit(1));
  if (byName !== undefined) return byName;

  const names = (await saved.select(["id", "label"]).execute()).flatMap(({ id, label }) => [
    id,
    label ?? LATEST,
  ]);
  throw new YardmasterError(
    "NOT_FOUND",
    name === LATEST
      ? "No checkpoint has been saved in this workspace."
      : `This workspace has no checkpoint ${name}.`,
    await didYouMean(
      name,
      [...new Set(names)],
      "`agent-checkpoint list --all` shows every workspace's, with their ids.",
    ),
  );
}

async function refuseIfElsewhere(
  db: Reader["db"],
  checkpoint: CheckpointRecord,
  workspace: string,
): Promise<CheckpointRecord> {
  const machines = await db
    .selectFrom("workspaces")
    .select("machine")
    .distinct()
    .where("id", "in", [checkpoint.workspace, workspace])
    .execute();
  if (machines.length < 2) return checkpoint;
  throw new YardmasterError(
    "NOT_FOUND",
    `${checkpoint.id} was made on another machine, by ${checkpoint.agent}, and its files stay there.`,
    "Run the command on that machine. `agent-checkpoint list` shows this workspace's checkpoints.",
  );
}

export async function latestRestore({ db }: Reader, workspace: string): Promise<RestoreRecord | undefined> {
  const row = await db
    .selectFrom("restores")
    .selectAll()
    .where("workspace", "=", workspace)
    .executeTakeFirst();
  return row && decode(RESTORE, row);
}

export async function interruptedRestore(
  reader: Reader,
  workspace: string,
): Promise<InterruptedRestore | null> {
  const restore = await latestRestore(reader, workspace);
  return restore === undefined || restore.finished
    ? null
    : { target: restore.target, undoTo: restore.undoTo, options: optionsFor(restore.scope) };
}

export function viewCheckpoint(
  record: CheckpointRecord,
  workspacePath: string,
  elsewhere = false,
): Checkpoint {
  const { fileCount, skipped, head } = record.snapshot;
  return {
    id: record.id,
    label: record.label,
    automatic: record.automatic === 1,
    workspace: workspacePath,
    elsewhere,
    agent: record.agent,
    createdAt: isoTime(record.createdAt),
    fileCount,
    skipped,
    head,
  };
}
