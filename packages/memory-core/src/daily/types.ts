import type { Moment } from "../input/time.js";

export interface DailyOptions {
  /** Today by default. */
  date?: Moment;
  /** A file that a new note starts from, in place of the memory's own template. */
  template?: string;
}

export interface DailyNote {
  /** The local date, as `YYYY-MM-DD`. */
  id: string;
  body: string;
  file: string | null;
  changed: boolean;
}

export interface ScheduleOptions {
  /** The program and arguments that run `yd`, by absolute path: cron's own `PATH` is short. */
  command: readonly string[];
}

export interface Schedule {
  /** The memory folder. */
  id: string;
  /** This memory's lines in the crontab now. */
  lines: string[];
  log: string;
  changed: boolean;
}
