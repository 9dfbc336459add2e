import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { workspacePath } from "../project/paths.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import type { Transaction } from "../store/transaction.js";
import type { RestoreOutcome, Snapshot, Snapshots } from "./files/index.js";
import { latestRestore, requireCheckpoint } from "./lookup.js";
import { type CheckpointRecord, RESTORE, type RestoreRecord, type RestoreScope } from "./records.js";
import { NOTHING_ROLLED_BACK, rollBackMemory } from "./rollback/memory.js";
import { recordCheckpoint } from "./save.js";
import { refuseToUndoOthers } from "./shared-checkout.js";
import type { MemoryRollback, Restoration, RestoreOptions } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

interface Request {
  target: CheckpointRecord;
  scope: RestoreScope;
  /** How things stood before a restore that was cut off, if this one takes its place. */
  interrupted: CheckpointRecord | undefined;
  dryRun: boolean;
}

const NO_FILES: RestoreOutcome = { write: [], remove: [], kept: [] };

export function restoreCheckpoint(
  session: Session,
  name: string,
  options: RestoreOptions,
): Promise<Restoration> {
  return withSnapshots(session, async (snapshots, workspace) => {
    const scope = scopeOf(session, options);
    const request = await session.read(async (reader) => ({
      target: await requireCheckpoint(reader, workspace, name),
      interrupted: await saveBeforeInterruption(reader, workspace),
    }));
    return restore(session, snapshots, { ...request, scope, dryRun: options.dryRun === true });
  });
}

/** Restores the save that the last restore made, as widely as that one went. A second undo redoes. */
export function undoRestore(session: Session, dryRun: boolean): Promise<Restoration> {
  return withSnapshots(session, async (snapshots, workspace) => {
    const request = await session.read(async (reader) => {
      const last = await latestRestore(reader, workspace);
      if (last === undefined) {
        const hint = "`agent-checkpoint list` shows what can be restored.";
        throw new YardmasterError(
          "NOT_FOUND",
          "Nothing has been restored in this workspace, so there is nothing to undo.",
          hint,
        );
      }
      // Whatever that restore reversed, it did so from this workspace.
      return {
        target: await requireCheckpoint(reader, workspace, last.undoTo),
        scope: { ...last.scope, all: false },
      };
    });
    return restore(session, snapshots, { ...request, interrupted: undefined, dryRun });
  });
}

function scopeOf(session: Session, { paths = [], only, all = false }: RestoreOptions): RestoreScope {
  if (paths.length > 0 && only === "memory")
    throw badInput("Paths name files, not memory.", "Give one or the other.");
  return {
    files: only !== "memory",
    memory: only !== "files" && paths.length === 0,
    paths: paths.map((path) => workspacePath(session.setting, path)),
    all,
  };
}

async function saveBeforeInterruption(
  reader: Reader,
  workspace: string,
): Promise<CheckpointRecord | undefined> {
  const last = await latestRestore(reader, workspace);
  return last === undefined || last.finished ? undefined : requireCheckpoint(reader, workspace, last.undoTo);
}

/** Files and store cannot change in one transaction, so the restore is recorded first and marked finished last. */
async function restore(session: Session, snapshots: Snapshots, request: Request): Promise<Restoration> {
  const { target, scope, interrupted, dryRun } = request;
  const present = await snapshots.capture();
  const plan = scope.files
    ? await snapshots.planRestore({
        present,
        target: target.snapshot,
        paths: scope.paths,
        interrupted: interrupted?.snapshot,
      })
    : undefined;
  const rollBack = async (tx: Transaction): Promise<MemoryRollback> =>
    scope.memory ? rollBackMemory(tx, target.position, scope) : NOTHING_ROLLED_BACK;

  if (dryRun) {
    const memory = await session.write(
      async (tx) => refuseToUndoOthers(tx, target.position).then(() => rollBack(tx)),
      { dryRun },
    );
    return report(request, present, null, plan ?? NO_FILES, memory);
  }
  const begun = await session.write((tx) => begin(tx, request, present));
  const files = plan === undefined ? NO_FILES : await snapshots.applyRestore(plan);
  const memory = await session.write(async (tx) => {
    await tx.update(RESTORE, "finish", begun, { finished: 1 });
    return rollBack(tx);
  });
  return report(request, present, begun.undoTo, files, memory);
}

async function begin(
  tx: Transaction,
  { target, scope, interrupted }: Request,
  present: Snapshot,
): Promise<RestoreRecord> {
  await refuseToUndoOthers(tx, target.position);
  const saved = await recordCheckpoint(tx, present, {
    label: `before restoring ${target.id}`,
    automatic: true,
  });
  const last = await latestRestore(tx, tx.workspace);
  const restore = {
    workspace: tx.workspace,
    target: target.id,
    undoTo: (interrupted ?? saved).id,
    finished: 0,
    scope,
  };
  return last === undefined
    ? tx.insert(RESTORE, "begin", restore)
    : tx.update(RESTORE, "begin", last, restore);
}

function report(
  { target, dryRun }: Request,
  present: Snapshot,
  saved: string | null,
  { write, remove, kept }: RestoreOutcome,
  memory: MemoryRollback,
): Restoration {
  const [from, to] = [target.snapshot.head, present.head];
  const headMoved = from !== null && to !== null && from.commit !== to.commit ? { from, to } : null;
  return {
    id: target.id,
    label: target.label,
    saved,
    files: { written: write, removed: remove, kept },
    memory,
    headMoved,
    dryRun,
  };
}
