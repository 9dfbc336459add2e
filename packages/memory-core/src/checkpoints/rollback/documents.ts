import type { DocumentKind, DocumentRecord } from "../../documents/records.js";
import { findDocument, PURGE, reviseDocument } from "../../documents/rows.js";
import type { Reader } from "../../store/engine.js";
import { entriesAfter, type JournalEntry } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import type { MemoryRollback } from "../types.js";
import { historiesOf, overtakenReason, type Rewind, type RollbackPlan, stateBefore } from "./rewind.js";

/** An earlier state comes back as a new version, and one that did not exist is forgotten. Purges and edits by hand stand. */
export async function planDocumentRollback(
  reader: Reader,
  rewind: Rewind,
  kind: DocumentKind,
): Promise<RollbackPlan> {
  const covers = (entry: JournalEntry): boolean =>
    entry.workspace !== null && entry.action !== PURGE && rewind.covers(entry);
  const entries = await entriesAfter(reader, rewind.position, [kind]);
  const outcome: MemoryRollback = { reversed: [], kept: [] };
  const revisions: [DocumentRecord, Partial<DocumentRecord>][] = [];

  for (const [id, history] of historiesOf(entries, { ...rewind, covers }, ({ record }) => record)) {
    if (history.overtaken) outcome.kept.push({ kind, id, reason: overtakenReason(history) });
    const present = history.reversible.length > 0 ? await findDocument(reader, kind, id) : undefined;
    if (present === undefined) continue;
    const earlier = stateBefore(present, history.reversible) ?? { ...present, state: "forgotten" as const };
    const target = { ...earlier, version: present.version, updatedBy: present.updatedBy };
    if (sameValue(present, target)) continue;
    const change =
      target.state === present.state ? "put back" : target.state === "active" ? "brought back" : target.state;
    outcome.reversed.push({ kind, id, change });
    revisions.push([present, target]);
  }
  return {
    outcome,
    async apply(tx) {
      for (const [present, target] of revisions) await reviseDocument(tx, rewind.action, present, target);
    },
  };
}
