import type { Duration } from "../input/time.js";

/** Files that one agent has to itself for a time. */
export interface Reservation {
  /** The glob, relative to the workspace top. */
  id: string;
  agent: string;
  /** The task whose claim it lasts as long as, if any. */
  task: string | null;
  reason: string | null;
  expiresAt: string;
}

export interface ReserveOptions {
  /** An hour by default. */
  lease?: Duration;
  /** Ties it to the caller's claim on this task, in place of a lease. `YD_TASK` by default. */
  task?: string;
  token?: string;
  reason?: string;
}
