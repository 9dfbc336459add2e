import type { MemoryRollback } from "../checkpoints/types.js";
import type { Listing } from "../input/listing.js";

export type UpkeepVerb = "archive" | "summarize" | "dedupe" | "prune" | "maintain";

export interface UpkeepOptions {
  /** Gives the same report, and changes nothing. */
  dryRun?: boolean;
}

export interface UpkeepChange {
  kind: string;
  id: string;
  action: Exclude<UpkeepVerb, "maintain">;
  detail: string;
}

/** Something that takes judgement, so upkeep only points it out. */
export interface Finding {
  kind: string;
  id: string;
  issue:
    | "stale"
    | "clash"
    | "long"
    | "similar"
    | "missing-file"
    | "stuck"
    | "lapsed"
    | "failed"
    | "left-alone";
  detail: string;
}

export interface UpkeepReport extends Listing<UpkeepChange> {
  verb: UpkeepVerb;
  suggestions: Finding[];
  dryRun: boolean;
}

export interface PruneReport extends UpkeepReport {
  /** The logs that belong to nothing any more. `undo` does not bring them back. */
  logs: string[];
  /** Of checkpoint objects that no checkpoint uses. A dry run does not measure it. */
  bytesFreed: number;
}

export interface UndoneUpkeep extends MemoryRollback {
  verb: UpkeepVerb;
  /** When the step was made. */
  at: string;
  agent: string;
  dryRun: boolean;
}

export interface KindStats {
  /** The kind of record. */
  id: string;
  active: number;
  archived: number;
  /** Of the active records' text. */
  bytes: number;
  tokens: number;
}

export interface MemoryStats {
  kinds: KindStats[];
  bytes: number;
  tokens: number;
  /** The topics that have expired. */
  stale: string[];
  /** All that is in the memory folder, with its checkpoints, index and logs. */
  diskBytes: number;
}
