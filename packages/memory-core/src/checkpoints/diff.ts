import { workspacePath } from "../project/paths.js";
import type { Session } from "../session.js";
import { requireCheckpoint } from "./lookup.js";
import { NOTHING_ROLLED_BACK, rollBackMemory } from "./rollback/memory.js";
import type { CheckpointDiff } from "./types.js";
import { withSnapshots } from "./with-snapshots.js";

export function diffCheckpoint(
  session: Session,
  name: string,
  options: { paths?: readonly string[]; patch?: boolean },
): Promise<CheckpointDiff> {
  return withSnapshots(session, async (snapshots, workspace) => {
    const paths = (options.paths ?? []).map((path) => workspacePath(session.setting, path));
    const { id, snapshot, position } = await session.read((reader) =>
      requireCheckpoint(reader, workspace, name),
    );
    const present = await snapshots.capture();
    return {
      id,
      files: await snapshots.changes(snapshot, present, { paths }),
      patch: options.patch === false ? null : await snapshots.patch(snapshot, present, { paths }),
      memory:
        paths.length > 0
          ? NOTHING_ROLLED_BACK
          : await session.write((tx) => rollBackMemory(tx, position, { all: false }), { dryRun: true }),
    };
  });
}
