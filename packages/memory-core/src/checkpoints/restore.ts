import { YardmasterError } from "../errors.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import type { Transaction } from "../store/transaction.js";
import type { Actor } from "./actor.js";
import type { RestoreOutcome, Snapshot, Snapshots } from "./files/index.js";
import { personalPosition, takeInEdits, withPersonalRollback, writeOutFiles } from "./knowledge.js";
import { latestRestore, requireCheckpoint } from "./lookup.js";
import {
  CHECKPOINT,
  type CheckpointRecord,
  RESTORE,
  type RestoreRecord,
  type RestoreScope,
} from "./records.js";
import { nothingRolledBack, planMemoryRollback } from "./rollback/memory.js";
import type { RollbackPlan } from "./rollback/rewind.js";
import { recordCheckpoint } from "./save.js";
import { coversFilesOf, scopeOf } from "./scope.js";
import { refuseToUndoOthers, reservedByOthers } from "./shared-checkout.js";
import type { MemoryRollback, Restoration, RestoreOptions } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

interface Request {
  actor: Actor;
  target: CheckpointRecord;
  scope: RestoreScope;
  /** How things stood before a restore that was cut off, if this one takes its place. */
  interrupted?: CheckpointRecord | undefined;
  dryRun: boolean;
}

interface Begun {
  record: RestoreRecord;
  saved: CheckpointRecord;
  undoTo: CheckpointRecord;
}

export async function restoreCheckpoint(
  session: Session,
  name: string,
  options: RestoreOptions,
): Promise<Restoration> {
  const scope = scopeOf(session.setting, options);
  return withSnapshots(session, async (snapshots, actor) => {
    const request = await session.read(async (reader) => ({
      target: await requireCheckpoint(reader, actor.workspace, name),
      interrupted: await takeOverInterrupted(reader, actor.workspace, scope),
    }));
    return restore(session, snapshots, { ...request, actor, scope, dryRun: options.dryRun === true });
  });
}

/** Restores the save that the last restore made, as widely as that one went. A second undo redoes. */
export function undoRestore(session: Session, dryRun: boolean): Promise<Restoration> {
  return withSnapshots(session, async (snapshots, actor) => {
    const request = await session.read(async (reader) => {
      const last = await latestRestore(reader, actor.workspace);
      if (last === undefined) {
        throw new YardmasterError(
          "NOT_FOUND",
          "Nothing has been restored in this workspace, so there is nothing to undo.",
          "`agent-checkpoint list` shows what can be restored.",
        );
      }
      // A restore reverses the memory from this workspace, and only as it finishes.
      const scope = { ...last.scope, memory: last.scope.memory && last.finished === 1, all: false };
      return { target: await requireCheckpoint(reader, actor.workspace, last.undoTo), scope };
    });
    return restore(session, snapshots, { ...request, actor, dryRun });
  });
}

/** A narrower restore would leave files half restored, with nothing left to say so. */
async function takeOverInterrupted(
  reader: Reader,
  workspace: string,
  scope: RestoreScope,
): Promise<CheckpointRecord | undefined> {
  const last = await latestRestore(reader, workspace);
  if (last === undefined || last.finished) return undefined;
  if (coversFilesOf(scope, last.scope)) return requireCheckpoint(reader, workspace, last.undoTo);
  throw new YardmasterError(
    "WORKSPACE_BUSY",
    `A restore of ${last.target} was interrupted, and this one would not cover all of its files.`,
    "Finish or undo that one first: `agent-checkpoint list` shows how.",
  );
}

/** Files and store cannot change in one transaction, so the restore is recorded first and marked finished last. */
async function restore(session: Session, snapshots: Snapshots, request: Request): Promise<Restoration> {
  const { actor, target, scope, interrupted, dryRun } = request;
  const present = await snapshots.capture();
  const plan = scope.files
    ? await snapshots.planRestore({
        present,
        target: target.snapshot,
        paths: scope.paths,
        interrupted: interrupted?.snapshot,
        leaveAlone: await session.read((reader) => reservedByOthers(reader, actor)),
      })
    : undefined;

  const withPersonal = async (memory: MemoryRollback): Promise<MemoryRollback> =>
    scope.memory ? withPersonalRollback(session, actor, target, memory, { dryRun }) : memory;
  await takeInEdits(session);

  if (dryRun) {
    const memory = await session.read(async (reader) => {
      await refuseToUndoOthers(reader, actor, target.position);
      return scope.memory ? (await planMemory(reader, request)).outcome : nothingRolledBack();
    });
    return report(request, present, undefined, plan, await withPersonal(memory));
  }
  const personal = await personalPosition(session);
  const begun = await session.write((tx) => begin(tx, request, present, personal));
  const files = plan && (await snapshots.applyRestore(plan));
  const memory = await withPersonal(await session.write((tx) => finish(tx, request, begun)));
  await writeOutFiles(session);
  return report(request, present, begun, files, memory);
}

function planMemory(reader: Reader, { actor, target, scope }: Request): Promise<RollbackPlan> {
  return planMemoryRollback(reader, actor, { position: target.position, all: scope.all });
}

async function begin(
  tx: Transaction,
  request: Request,
  present: Snapshot,
  personalPosition: number,
): Promise<Begun> {
  const { actor, target, scope, interrupted } = request;
  await refuseToUndoOthers(tx, actor, target.position);
  const saved = await recordCheckpoint(tx, present, {
    label: `before restoring ${target.id}`,
    automatic: true,
    personalPosition,
  });
  const undoTo = interrupted ?? saved;
  const record = { workspace: tx.workspace, target: target.id, undoTo: undoTo.id, finished: 0, scope };
  const last = await latestRestore(tx, tx.workspace);
  await (last === undefined
    ? tx.insert(RESTORE, "begin", record)
    : tx.update(RESTORE, "begin", last, record));
  return { record, saved, undoTo };
}

async function finish(tx: Transaction, request: Request, { record, undoTo }: Begun): Promise<MemoryRollback> {
  await tx.update(RESTORE, "finish", record, { finished: 1 });
  if (!request.scope.memory) return nothingRolledBack();
  const plan = await planMemory(tx, request);
  // The memory may have changed while the files were restored, and undo must bring that back too.
  await tx.update(CHECKPOINT, "save", undoTo, { position: tx.head });
  await plan.apply(tx);
  return plan.outcome;
}

function report(
  { target, dryRun }: Request,
  present: Snapshot,
  begun: Begun | undefined,
  files: RestoreOutcome | undefined,
  memory: MemoryRollback,
): Restoration {
  const [from, to] = [target.snapshot.head, present.head];
  return {
    id: target.id,
    label: target.label,
    saved: begun?.saved.id ?? null,
    undoTo: begun?.undoTo.id ?? null,
    files: { written: files?.write ?? [], removed: files?.remove ?? [], kept: files?.kept ?? [] },
    memory,
    headMoved: from !== null && to !== null && from.commit !== to.commit ? { from, to } : null,
    dryRun,
  };
}
