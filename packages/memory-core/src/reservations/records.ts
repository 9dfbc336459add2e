import type { RecordKind } from "../store/record-kind.js";
import { parseGlob } from "./glob.js";

/** Made by `reserve`. A claimed task's own files need no record: they are held while the claim is live. */
export interface ReservationRecord {
  id: string;
  glob: string;
  /** The glob's fixed start, by which possible overlaps are looked up. */
  base: string;
  agent: string;
  workspace: string;
  /** With `token`, the claim that it lasts as long as. */
  task: string | null;
  token: string | null;
  /** Null when it is tied to a claim. */
  expiresAt: number | null;
  /** 1 while it waits for the next agent in its workspace to adopt it. */
  parked: number;
  reason: string | null;
}

export const RESERVATION: RecordKind<ReservationRecord> = {
  name: "reservation",
  table: "reservations",
  key: ["id"],
  texts: ["reason"],
  derived: ["base"],
  derive: ({ glob }) => ({ base: parseGlob(glob).base }),
};
