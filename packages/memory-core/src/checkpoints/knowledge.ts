import { NO_FILE } from "../documents/working-copy/working-copy.js";
import { syncShelves } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { journalHead } from "../store/journal.js";
import type { Actor } from "./actor.js";
import type { CheckpointRecord } from "./records.js";
import { planDocumentRollback } from "./rollback/documents.js";
import type { RollbackPlan } from "./rollback/rewind.js";
import type { MemoryRollback } from "./types.js";

// What checkpoints do for knowledge beyond the project's own journal: its files, and the user's own store.

/** Edits by hand are taken in first, so that a rollback knows to leave them. */
export async function takeInEdits(session: Session): Promise<void> {
  await syncShelves(session, { kinds: ["knowledge"] });
}

export async function writeOutFiles(session: Session): Promise<void> {
  await syncShelves(session, NO_FILE);
}

export async function personalPosition(session: Session): Promise<number> {
  const personal = session.personal();
  return personal?.exists ? personal.read(journalHead) : 0;
}

/** Adds the rollback of `user` entries to `outcome`. Other projects share them, so it is only ever this workspace's. */
export async function withPersonalRollback(
  session: Session,
  actor: Actor,
  checkpoint: CheckpointRecord,
  outcome: MemoryRollback,
  { dryRun }: { dryRun: boolean },
): Promise<MemoryRollback> {
  const personal = session.personal();
  if (!personal?.exists) return outcome;
  const workspace = await personal.workspaceId();
  const plan = (reader: Reader): Promise<RollbackPlan> =>
    planDocumentRollback(
      reader,
      {
        position: checkpoint.personalPosition,
        actor,
        action: "restore",
        covers: (entry) => entry.workspace === workspace,
      },
      "knowledge",
    );
  const { outcome: more } = dryRun
    ? await personal.read(plan)
    : await personal.write(async (tx) => {
        const planned = await plan(tx);
        await planned.apply(tx);
        return planned;
      });
  return { reversed: [...outcome.reversed, ...more.reversed], kept: [...outcome.kept, ...more.kept] };
}
