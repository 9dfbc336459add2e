import { asYardmasterError } from "../errors.js";
import type { Diagnosis } from "./types.js";

export type Finding = Omit<Diagnosis, "check">;

export function fine(detail: string): Finding {
  return { ok: true, detail, fix: null };
}

export function failed(thrown: unknown): Finding {
  const { message, hint } = asYardmasterError(thrown);
  return { ok: false, detail: message, fix: hint };
}
