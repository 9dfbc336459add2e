import type { Session } from "../session.js";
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
  return withSnapshots(session, async (snapshots, actor) => {
    const { id, snapshot, position } = await session.read((reader) =>
      requireCheckpoint(reader, actor.workspace, name),
    );
    const present = await snapshots.capture();
    const files = await snapshots.changes(snapshot, present, { paths });
    const patch = options.patch === false ? null : await snapshots.patch(snapshot, present, { paths });
    return session.read(async (reader) => ({
      id,
      files,
      patch,
      memory:
        paths.length > 0
          ? nothingRolledBack()
          : (await planMemoryRollback(reader, actor, { position, all: false })).outcome,
      interrupted: await interruptedRestore(reader, actor.workspace),
    }));
  });
}
