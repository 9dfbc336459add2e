import type { RunSettings } from "./settings.js";
import type { AttemptOutcome } from "./types.js";

/** Pauses a whole run after a command has asked for later, for longer each time in a row. */
export class Pace {
  #pausedUntil = 0;
  #pausesInARow = 0;

  constructor(
    private readonly clock: () => number,
    private readonly pauseAfter: RunSettings["pauseAfter"],
  ) {}

  /** How long until a command may start. */
  get pausedMs(): number {
    return Math.max(0, this.#pausedUntil - this.clock());
  }

  /** Returns the length of the pause that this outcome begins, if it begins one. */
  note(outcome: AttemptOutcome): number | undefined {
    // Workers that meet the same rate limit together make one pause, not a longer one each.
    if (this.pausedMs > 0) return undefined;
    this.#pausesInARow = outcome === "later" ? this.#pausesInARow + 1 : 0;
    if (outcome !== "later") return undefined;
    const ms = this.pauseAfter(this.#pausesInARow);
    this.#pausedUntil = this.clock() + ms;
    return ms;
  }
}
