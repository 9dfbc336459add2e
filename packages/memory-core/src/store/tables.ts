import type { CheckpointRecord, RestoreRecord } from "../checkpoints/records.js";
import type { DecisionRecord } from "../decisions/records.js";
import type { DocumentRecord } from "../documents/records.js";
import type { ReservationRecord } from "../reservations/records.js";
import type { AttemptRecord } from "../runner/records.js";
import type { MessageRecord, ReceiptRecord, StateRecord } from "../share/records.js";
import type { DependencyRow, NoteRecord, TaskRow } from "../tasks/records.js";
import type { SyncedRow } from "../transfer/sync/records.js";
import type { StepRecord } from "../upkeep/records.js";
import type { JournalRow } from "./journal.js";
import type { AgentRow } from "./presence.js";
import type { Stored } from "./record-kind.js";
import type { WorkspaceRow } from "./workspaces.js";

/** Times are milliseconds since 1970, UTC. */
export interface Tables {
  journal: JournalRow;
  workspaces: WorkspaceRow;
  agents: AgentRow;
  tasks: Stored<TaskRow>;
  dependencies: DependencyRow;
  notes: NoteRecord;
  attempts: AttemptRecord;
  reservations: ReservationRecord;
  states: StateRecord;
  messages: MessageRecord;
  receipts: ReceiptRecord;
  decisions: Stored<DecisionRecord>;
  documents: Stored<DocumentRecord>;
  checkpoints: Stored<CheckpointRecord>;
  upkeep: Stored<StepRecord>;
  restores: Stored<RestoreRecord>;
  synced: SyncedRow;
}
