import { badInput } from "../input/limits.js";
import { checkName } from "../input/text.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Snapshot } from "./files/types.js";
import { personalPosition } from "./knowledge.js";
import { interruptedRestore, LATEST, viewCheckpoint } from "./lookup.js";
import { CHECKPOINT, type CheckpointRecord } from "./records.js";
import type { SavedCheckpoint } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

export async function recordCheckpoint(
  tx: Transaction,
  snapshot: Snapshot,
  {
    label,
    automatic,
    personalPosition,
  }: { label: string | null; automatic: boolean; personalPosition: number },
): Promise<CheckpointRecord> {
  return tx.insert(CHECKPOINT, "save", {
    id: await tx.freshId("c"),
    workspace: tx.workspace,
    position: tx.head,
    personalPosition,
    automatic: automatic ? 1 : 0,
    label,
    agent: tx.caller.name,
    createdAt: tx.now,
    snapshot,
  });
}

export async function saveCheckpoint(
  session: Session,
  label: string | undefined,
  { automatic = false } = {},
): Promise<SavedCheckpoint> {
  if (label === LATEST)
    throw badInput(`"${LATEST}" always means the newest checkpoint.`, "Choose another label.");
  const checked = label ? checkName("label", label) : null;
  return withSnapshots(session, async (snapshots) => {
    const snapshot = await snapshots.capture();
    const terms = { label: checked, automatic, personalPosition: await personalPosition(session) };
    return session.write(async (tx) => ({
      ...viewCheckpoint(await recordCheckpoint(tx, snapshot, terms), session.setting.workspace.path),
      interrupted: await interruptedRestore(tx, tx.workspace),
    }));
  });
}
