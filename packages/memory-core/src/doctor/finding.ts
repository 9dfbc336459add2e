import type { Diagnosis } from "./types.js";

export type Finding = Omit<Diagnosis, "check">;

export function fine(detail: string): Finding {
  return { ok: true, detail, fix: null };
}
