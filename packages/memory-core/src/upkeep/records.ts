import type { RecordKind } from "../store/record-kind.js";
import type { UpkeepVerb } from "./types.js";

/** One undoable run of upkeep. Where it also changed the user's own store, that has a record of the same id. */
export interface StepRecord {
  id: string;
  verb: UpkeepVerb;
  agent: string;
  createdAt: number;
  /** The journal's operation that holds its changes. */
  operation: number;
  /** The operation that took it back. */
  undoneIn: number | null;
  /** Digests of the lines of `MEMORY.md` that it marked stale. */
  marked: string[];
}

export const STEP: RecordKind<StepRecord> = {
  name: "upkeep",
  table: "upkeep",
  key: ["id"],
  json: ["marked"],
};
