import { badInput } from "../input/limits.js";
import { DAY, parseDuration } from "../input/time.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { workspacesElsewhere } from "../store/workspaces.js";
import { newestFirst } from "./lookup.js";
import { CHECKPOINT, type CheckpointRecord } from "./records.js";
import type { PruneOptions, Pruning } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

const DEFAULT_KEEP = 20;
const DEFAULT_AGE_MS = 7 * DAY;

export async function pruneCheckpoints(session: Session, options: PruneOptions): Promise<Pruning> {
  const { keep = options.olderThan === undefined ? DEFAULT_KEEP : 1, all = false, dryRun = false } = options;
  if (!Number.isInteger(keep) || keep < 0)
    throw badInput(`Cannot keep ${keep} checkpoints.`, "Give a whole number from 0 up.");
  const age = parseDuration("age", options.olderThan ?? (options.keep === undefined ? DEFAULT_AGE_MS : 0));

  return withSnapshots(session, async (snapshots, { workspace }) => {
    const isPruned = (record: CheckpointRecord): boolean => all || record.workspace === workspace;
    const { removed, kept } = await session.write(
      async (tx) => {
        const needed = await neededByRestores(tx);
        const elsewhere = await workspacesElsewhere(tx, session.setting.workspace);
        const records = (await newestFirst(tx.db.selectFrom("checkpoints"))).filter(
          (record) => !elsewhere.has(record.workspace),
        );
        const surplus = new Set(
          pastTheNewest(records.filter(isPruned), keep).filter(
            ({ id, createdAt }) => createdAt <= tx.now - age && !needed.has(id),
          ),
        );
        for (const record of surplus) await tx.remove(CHECKPOINT, "prune", record);
        return {
          removed: [...surplus].map(({ id }) => id),
          kept: records.filter((record) => !surplus.has(record)),
        };
      },
      { dryRun },
    );
    const { bytesFreed } = dryRun
      ? { bytesFreed: 0 }
      : await snapshots.prune(kept.map(({ snapshot }) => snapshot));
    return { removed, kept: kept.filter(isPruned).length, bytesFreed, dryRun };
  });
}

/** `undo` must keep working, and so must finishing a restore that was cut off. */
async function neededByRestores({ db }: Reader): Promise<Set<string>> {
  const restores = await db.selectFrom("restores").selectAll().execute();
  return new Set(restores.flatMap(({ undoTo, target, finished }) => (finished ? undoTo : [undoTo, target])));
}

/** Each workspace is counted by itself, and its automatic saves apart from the others. */
function pastTheNewest(records: readonly CheckpointRecord[], keep: number): CheckpointRecord[] {
  const counted = new Map<string, number>();
  return records.filter(({ workspace, automatic }) => {
    const series = `${workspace} ${automatic}`;
    const rank = (counted.get(series) ?? 0) + 1;
    counted.set(series, rank);
    return rank > keep;
  });
}
