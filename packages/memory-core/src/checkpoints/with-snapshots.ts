import { realpathSync } from "node:fs";
import { join } from "node:path";
import { OWN_FILES } from "../documents/working-copy/layout.js";
import { MINUTE } from "../input/time.js";
import { localFolder, MACHINE_FILES } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import { findWorkspace } from "../store/workspaces.js";
import type { Actor } from "./actor.js";
import { openSnapshots, refuseVastWorkspace, type Snapshots } from "./files/index.js";

/** The first save of a large tree takes a while, and others queue behind it. */
const PATIENCE_MS = 10 * MINUTE;

/** Runs `work` with the object store to itself. No task command takes this lock. */
export async function withSnapshots<Result>(
  session: Session,
  work: (snapshots: Snapshots, actor: Actor) => Promise<Result>,
  { onlyLooks = false }: { onlyLooks?: boolean } = {},
): Promise<Result> {
  const { workspace, location, home, env } = session.setting;
  // Before the store is opened, so that a refusal leaves no project behind.
  refuseVastWorkspace(workspace.path, home);
  // Registering the workspace is a write, which would list an onlooker as an active agent.
  const known = onlyLooks ? await session.read((reader) => findWorkspace(reader, workspace)) : undefined;
  const workspaceId = known?.id ?? (await session.workspaceId());
  const memoryFolder = realpathSync.native(location.folder);
  const snapshots = openSnapshots({
    workspace: workspace.path,
    workspaceId,
    memoryFolder,
    ownFiles: [...MACHINE_FILES, ...OWN_FILES],
    home,
    env,
  });
  const file = join(localFolder(memoryFolder), "checkpoints.lock");
  return withFileLock({ file, what: "the checkpoints", patienceMs: PATIENCE_MS }, () =>
    work(snapshots, { caller: session.caller, workspace: workspaceId, env }),
  );
}
