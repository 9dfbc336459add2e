import type { Session } from "../session.js";
import { takeInEdits, withPersonalRollback } from "./knowledge.js";
import { interruptedRestore, requireCheckpoint } from "./lookup.js";
import { nothingRolledBack, planMemoryRollback } from "./rollback/memory.js";
import { pathsIn } from "./scope.js";
import type { CheckpointDiff, DiffOptions } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

export async function diffCheckpoint(
  session: Session,
  name: string,
  options: DiffOptions,
): Promise<CheckpointDiff> {
  const paths = pathsIn(session.setting, options.paths);
  return withSnapshots(
    session,
    async (snapshots, actor) => {
      const checkpoint = await session.read((reader) => requireCheckpoint(reader, actor.workspace, name));
      const { id, snapshot, position } = checkpoint;
      const present = await snapshots.capture();
      const files = await snapshots.changes(snapshot, present, { paths });
      const patch = options.patch === false ? null : await snapshots.patch(snapshot, present, { paths });
      const interrupted = await session.read((reader) => interruptedRestore(reader, actor.workspace));
      if (paths.length > 0) return { id, files, patch, memory: nothingRolledBack(), interrupted };

      await takeInEdits(session);
      const { outcome } = await session.read((reader) =>
        planMemoryRollback(reader, actor, { position, all: false }),
      );
      return {
        id,
        files,
        patch,
        memory: await withPersonalRollback(session, actor, checkpoint, outcome, { dryRun: true }),
        interrupted,
      };
    },
    { onlyLooks: true },
  );
}
