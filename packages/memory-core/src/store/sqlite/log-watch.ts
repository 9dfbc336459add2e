import { type FSWatcher, watch } from "node:fs";

const SHORTEST_PAUSE_MS = 1;
const LONGEST_PAUSE_MS = 1000;
/** Where the system will not tell us of writes. */
const LONGEST_BLIND_PAUSE_MS = 25;
const GROWTH = 1.4;

/**
 * Paces the looks of a process that waits for others' commits. A commit shows only a moment after its write
 * to the log, so a write starts a run of quick looks, which then thin out to almost none.
 */
export class LogWatch {
  readonly #watcher: FSWatcher | undefined;
  #longestMs = LONGEST_PAUSE_MS;
  #pauseMs = SHORTEST_PAUSE_MS;
  #wake: (() => void) | undefined;

  constructor(
    logFile: string,
    private readonly signal: AbortSignal | undefined,
  ) {
    const goBlind = (): void => {
      this.#longestMs = LONGEST_BLIND_PAUSE_MS;
    };
    try {
      this.#watcher = watch(logFile, this.stir).on("error", goBlind);
    } catch {
      goBlind();
    }
    // Only Linux reports each write to a file that stays open.
    if (process.platform !== "linux") goBlind();
    signal?.addEventListener("abort", this.stir);
  }

  /** Ends the pause under way, and starts the quick looks again. */
  private readonly stir = (): void => {
    this.#pauseMs = SHORTEST_PAUSE_MS;
    this.#wake?.();
  };

  async pause(mostMs: number): Promise<void> {
    const ms = Math.min(this.#pauseMs, this.#longestMs);
    this.#pauseMs = ms * GROWTH;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, Math.min(ms, mostMs));
    });
    clearTimeout(timer);
  }

  close(): void {
    this.#watcher?.close();
    this.signal?.removeEventListener("abort", this.stir);
  }
}
