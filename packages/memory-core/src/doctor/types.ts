export interface Diagnosis {
  /** What was looked at. */
  check: string;
  ok: boolean;
  detail: string;
  /** What to do about it. */
  fix: string | null;
}

export interface Checkup {
  healthy: boolean;
  items: Diagnosis[];
  total: number;
}

export interface CheckupOptions {
  /** The program and script that run `yd`, to compare each platform's wiring with. */
  launcher: readonly [string, string];
}
