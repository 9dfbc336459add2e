import type * as z from "zod";
import { CHECKPOINT, RESTORE } from "../../checkpoints/records.js";
import { DECISION } from "../../decisions/records.js";
import { type DocumentKind, recordKindOf } from "../../documents/records.js";
import { RESERVATION } from "../../reservations/records.js";
import { ATTEMPT } from "../../runner/records.js";
import { MESSAGE, RECEIPT, STATE } from "../../share/records.js";
import type { Fields } from "../../store/journal.js";
import type { RecordKind } from "../../store/record-kind.js";
import { DEPENDENCY, NOTE, TASK } from "../../tasks/records.js";
import { STEP } from "../../upkeep/records.js";
import * as schemas from "./schemas.js";

export interface LineKind {
  record: RecordKind<Fields>;
  schema: z.ZodObject;
}

function lines<Row extends object>(record: RecordKind<Row>, schema: z.ZodObject): LineKind {
  return { record: record as unknown as RecordKind<Fields>, schema };
}

/** Every kind of line, by its `is`, in the order of an export. */
export const KINDS = {
  task: lines(TASK, schemas.task),
  dependency: lines(DEPENDENCY, schemas.dependency),
  note: lines(NOTE, schemas.note),
  attempt: lines(ATTEMPT, schemas.attempt),
  reservation: lines(RESERVATION, schemas.reservation),
  state: lines(STATE, schemas.state),
  message: lines(MESSAGE, schemas.message),
  receipt: lines(RECEIPT, schemas.receipt),
  decision: lines(DECISION, schemas.decision),
  document: lines(recordKindOf("knowledge"), schemas.document),
  checkpoint: lines(CHECKPOINT, schemas.checkpoint),
  restore: lines(RESTORE, schemas.restore),
  upkeep: lines(STEP, schemas.step),
  workspace: lines<Fields>({ name: "workspace", table: "workspaces", key: ["id"] }, schemas.workspace),
  synced: lines<Fields>({ name: "synced", table: "synced", key: ["id"], json: ["marks"] }, schemas.synced),
  entry: lines<Fields>(
    { name: "entry", table: "journal", key: ["seq"], texts: ["before", "after"] },
    schemas.entry,
  ),
};

export type KindName = keyof typeof KINDS;

/** The kinds that the journal tells of. */
export const RECORD_KINDS = (Object.keys(KINDS) as KindName[]).filter(
  (is) => is !== "workspace" && is !== "synced" && is !== "entry",
);

/** Documents share a table, yet each kind of them has its own name in the journal. */
export function recordKindFor(is: KindName, row: Fields): RecordKind<Fields> {
  return is === "document"
    ? (recordKindOf(row.kind as DocumentKind) as unknown as RecordKind<Fields>)
    : KINDS[is].record;
}

export const HEADER = {
  yardmaster: "export",
  version: 1,
  leftOut: {
    agents: "who was last seen where, and how far each has read its feed",
    files: "the files that checkpoints saved, the logs of runs, and config.yaml",
    personal: "the user's own store, which their projects share",
    derived: "readiness and the search index, which are worked out again",
  },
} as const;

/** The last line, by which a whole export is told from one that was cut short. */
export const END = { is: "end" } as const;
