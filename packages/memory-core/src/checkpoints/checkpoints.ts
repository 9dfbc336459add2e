import type { Session } from "../session.js";
import { listCheckpoints } from "./list.js";
import type {
  CheckpointDiff,
  CheckpointFilter,
  CheckpointList,
  DiffOptions,
  PruneOptions,
  Pruning,
  Restoration,
  RestoreOptions,
  SavedCheckpoint,
} from "./types.js";

/** The workspace's files and the memory, saved together. A checkpoint is named by its id, its label or `latest`. */
export class Checkpoints {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  async save(label?: string): Promise<SavedCheckpoint> {
    return (await import("./save.js")).saveCheckpoint(this.#session, label);
  }

  /** This workspace's, newest first. */
  list(filter: CheckpointFilter = {}): Promise<CheckpointList> {
    return listCheckpoints(this.#session, filter);
  }

  /** What has changed since a checkpoint. */
  async diff(name: string, options: DiffOptions = {}): Promise<CheckpointDiff> {
    return (await import("./diff.js")).diffCheckpoint(this.#session, name, options);
  }

  /** Saves the present state, puts the files back, and reverses this workspace's changes to the memory. */
  async restore(name: string, options: RestoreOptions = {}): Promise<Restoration> {
    return (await import("./restore.js")).restoreCheckpoint(this.#session, name, options);
  }

  /** Takes back this workspace's last restore. */
  async undo(options: { dryRun?: boolean } = {}): Promise<Restoration> {
    return (await import("./restore.js")).undoRestore(this.#session, options.dryRun === true);
  }

  /** Deletes old checkpoints for good, and frees their space. */
  async prune(options: PruneOptions = {}): Promise<Pruning> {
    return (await import("./prune.js")).pruneCheckpoints(this.#session, options);
  }
}
