import type { DocumentRecord } from "../../documents/records.js";
import { shortHash } from "../../store/ids.js";
import type { Fields } from "../../store/journal.js";
import { recordId } from "../../store/record-kind.js";
import type { TaskRecord } from "../../tasks/records.js";
import type { History } from "../export/history.js";
import { recordKindFor } from "../export/kinds.js";
import { bodiesOf } from "../export/merge-documents.js";
import { pick } from "../export/rows.js";
import { unclaimed } from "../export/task-parts.js";
import { type Fact, type Part, REMOVED, removal, type Subject, stampedParts, valueOfPart } from "./facts.js";
import type { Marks } from "./records.js";
import { fieldsOf } from "./sync-file.js";
import { revised, type Text } from "./text.js";

/** A fact that may yet need its record's history: to date the parts that changed, or for a document's text. */
export interface Draft {
  fact: Fact;
  row: Fields;
  known: Marks | undefined;
  changed: Part[];
}

export function needsHistory({ fact, changed }: Draft): boolean {
  return changed.length > 0 || fact.is === "document";
}

export function isNewTombstone({ purgedAt, body }: Fields, known: Marks | undefined): boolean {
  return typeof purgedAt === "number" && body === "" && purgedAt !== known?.purgedAt;
}

/** Stamps the parts that are as they were last synced. */
export function draftOf({ is, row }: Subject, isStored: boolean, known: Marks | undefined): Draft {
  const carried = is === "task" ? unclaimed(row as unknown as TaskRecord) : row;
  const fact: Fact = isStored
    ? { is, row: Object.assign(pick(carried, fieldsOf(is)), { [REMOVED]: false }), at: {} }
    : removal({ is, row }, 0);
  const changed: Part[] = [];
  for (const part of stampedParts(fact)) {
    const [name, fields] = part;
    const [stamp = -1, digest] = known?.parts[name] ?? known?.parts[REMOVED] ?? [];
    fact.at[name] = stamp;
    if (known?.parts[name] === undefined || digest !== shortHash(valueOfPart(fact, fields)))
      changed.push(part);
  }
  return { fact, row, known, changed };
}

export function finish({ fact, row, known, changed }: Draft, history: History): void {
  const kind = recordKindFor(fact.is, row);
  const record = recordId(kind, row);
  for (const [part, fields] of changed) {
    // A change outranks what it changed, however far behind this machine's clock is.
    const changedAt = history.changedAt(kind.name, record, part === REMOVED ? kind.key : fields);
    fact.at[part] = Math.max((fact.at[part] as number) + 1, changedAt);
  }
  // Two clones may make one task from the same plan. Making it later does not reopen it.
  if (known === undefined && fact.row.status === "open") fact.at.outcome = 0;
  // A tombstone outranks all that came before the purge, and nothing that was written after it.
  if (isNewTombstone(row, known)) for (const part of Object.keys(fact.at)) fact.at[part] = 0;
  if (fact.is === "document" && !fact.row[REMOVED])
    fact.text = textOf(row as unknown as DocumentRecord, known, history);
}

function textOf(document: DocumentRecord, known: Marks | undefined, history: History): Text {
  const last = known?.purgedAt === document.purgedAt ? known.text : undefined;
  const versions = last?.versions ?? {};
  const { body } = document;
  if (last === undefined ? body === "" : last.digest === shortHash(body)) return { body, versions };
  const bodies = bodiesOf(document, history.of(document.kind, document.name));
  return revised({ body: bodies.find((each) => shortHash(each) === last?.digest) ?? "", versions }, body);
}
