import { existsSync, mkdirSync, renameSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../../../errors.js";
import { writingIn } from "../../../project/memory-folder.js";
import { withFileLock } from "../../file-lock.js";
import { backUp } from "../back-up.js";
import { continueLog, type LogEntry, Recording, startLog } from "./change-log.js";
import { Shelf } from "./shelf.js";

/** A log may grow to this or to half the store's size, so copying costs each write a fixed share. */
const ROOM_FOR_ANY_LOG = 4 * 2 ** 20;
/** A transaction is logged if its text is within this, or within a quarter of the store. Otherwise a copy follows it. */
const ROOM_FOR_ANY_ENTRY = 2 ** 20;
/** It is held in memory until the commit. */
const LARGEST_ENTRY = 32 * 2 ** 20;
const COPIES_KEPT = 2;

/** A generation whose copy is still to be made. */
export interface Due {
  generation: number;
  /** False where another process began it, and may be copying now. */
  isOurs: boolean;
}

/** Rolling copies of a store, and a log of every transaction since, from which `recoverStore` can rebuild it. */
export class Backups {
  readonly #store: string;
  readonly #shelf: Shelf;
  #hasLookedForDue = false;

  constructor(store: string) {
    this.#store = store;
    this.#shelf = new Shelf(store);
  }

  startRecording(): Recording {
    let room: number | undefined;
    return new Recording((size) => {
      if (size <= ROOM_FOR_ANY_ENTRY) return true;
      room ??= Math.min(this.#storeBytes() / 4, LARGEST_ENTRY);
      return size <= room;
    });
  }

  /** Call it while holding the turn to write, just before the commit. After the commit, `copy` what it returns. */
  log(entry: LogEntry): Due | undefined {
    const shelf = this.#shelf;
    return writingIn(shelf.folder, () => {
      if (!existsSync(shelf.folder)) mkdirSync(shelf.folder, { mode: 0o700 });
      const hasRoom = (bytes: number): boolean =>
        entry.statements !== null && (bytes < ROOM_FOR_ANY_LOG || bytes < this.#storeBytes() / 2);
      if (continueLog(shelf.latestLog, entry, hasRoom)) return this.#leftDue();
      const generation = shelf.newestGeneration + 1;
      renameSync(shelf.latestLog, shelf.logBefore(generation));
      startLog(shelf.latestLog, entry);
      return { generation, isOurs: true };
    });
  }

  /** The write has succeeded whatever happens here. A copy that fails is due again, and the logs are kept until then. */
  async copy({ generation, isOurs }: Due): Promise<void> {
    await this.#alone(isOurs ? undefined : 0, () => this.#copyIfRoom(generation)).catch(() => {});
  }

  /** The copy that is still to be made, if any. Ask while holding the turn to write. */
  overdue(): Due | undefined {
    const generation = Math.max(this.#shelf.newestGeneration, 1);
    const isOverdue = existsSync(this.#shelf.latestLog) && !existsSync(this.#shelf.copyOf(generation));
    return isOverdue ? { generation, isOurs: false } : undefined;
  }

  /** Like `copy`, but it says why it fails. */
  catchUp({ generation }: Due): Promise<void> {
    return this.#alone(undefined, () => this.#copyIfRoom(generation));
  }

  /** Leaves a copy of this generation in the place of every earlier copy and log. */
  replaceAll({ generation }: Due): Promise<void> {
    return this.#alone(undefined, () => this.#copy(generation, 1));
  }

  #storeBytes(): number {
    return statSync(this.#store, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** A process may have been killed, or the disk full, before a copy was whole. */
  #leftDue(): Due | undefined {
    if (this.#hasLookedForDue) return undefined;
    this.#hasLookedForDue = true;
    return this.overdue();
  }

  #copyIfRoom(generation: number): void {
    const { bavail, bsize } = statfsSync(this.#shelf.folder);
    if (bavail * bsize < 2 * this.#storeBytes()) {
      throw new YardmasterError(
        "FAILED",
        `The disk is too full for a backup of ${this.#store}.`,
        "Free twice the store's size, then run `yd doctor`.",
      );
    }
    this.#copy(generation, COPIES_KEPT);
  }

  #copy(generation: number, kept: number): void {
    const shelf = this.#shelf;
    if (shelf.with("db").every((copied) => copied < generation))
      backUp(this.#store, shelf.copyOf(generation));
    shelf.dropBefore(shelf.with("db").slice(-kept)[0] ?? 0);
  }

  #alone(patienceMs: number | undefined, work: () => unknown): Promise<void> {
    const lock = {
      file: join(this.#shelf.folder, "lock"),
      what: `the backups of ${this.#store}`,
      patienceMs,
    };
    return withFileLock(lock, async () => void work());
  }
}
