import type { DocumentRecord } from "../../documents/records.js";
import type { Reader } from "../../store/engine.js";
import { shortHash } from "../../store/ids.js";
import type { Fields } from "../../store/journal.js";
import { recordId } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import type { TaskRecord } from "../../tasks/records.js";
import { History } from "../export/history.js";
import { KINDS, recordKindFor } from "../export/kinds.js";
import { bodiesOf } from "../export/merge-documents.js";
import { pick, recordsOf } from "../export/rows.js";
import { unclaimed } from "../export/task-parts.js";
import {
  agree,
  type Fact,
  type Facts,
  idOf,
  type Part,
  REMOVED,
  removal,
  SYNCED_KINDS,
  type SyncedKind,
  stampedParts,
  valueOfPart,
} from "./facts.js";
import type { Marks } from "./records.js";
import { fieldsOf, isShared } from "./sync-file.js";
import { revised, type Text } from "./text.js";

export interface Local {
  /** The stored rows of the kinds that are carried, by the id of their fact. */
  rows: Map<string, Fields>;
  /** Those that have changed since the last sync, or that the file has otherwise. */
  facts: Facts;
  /** The file's facts that this memory agrees with, and did at the last sync. They need no more work. */
  inStep: Set<Fact>;
  marks: Map<string, Marks>;
}

/** A fact that may yet need its record's history: to date the parts that changed, or for a document's text. */
interface Draft {
  fact: Fact;
  row: Fields;
  known: Marks | undefined;
  changed: Part[];
}

const HISTORIES_AT_ONCE = 500;

export function marksOf(fact: Fact): Marks {
  return {
    parts: Object.fromEntries(
      stampedParts(fact).map(([part, fields]) => [
        part,
        [fact.at[part] ?? 0, shortHash(valueOfPart(fact, fields))],
      ]),
    ),
    ...(fact.text && {
      text: { digest: shortHash(fact.text.body), versions: fact.text.versions },
      purgedAt: fact.row.purgedAt as number | null,
    }),
  };
}

/** What this memory has to say: of its own records, and of those it removed after they were synced. */
export async function readLocal(reader: Reader, inFile: Facts): Promise<Local> {
  const synced = await recordsOf(reader, KINDS.synced.record);
  const marks = new Map([...synced].map(([id, row]) => [id, row.marks as Marks]));
  const subjects = new Map<string, Pick<Fact, "is" | "row">>(inFile);
  for (const id of marks.keys()) subjects.set(id, subjectOf(id));
  const rows = new Map<string, Fields>();
  for (const is of SYNCED_KINDS) {
    for (const row of (await recordsOf(reader, KINDS[is].record)).values()) {
      const id = idOf({ is, row });
      rows.set(id, row);
      // What was forgotten before it was ever shared is not published now.
      if (is !== "document" || (isShared(row) && (row.state !== "forgotten" || subjects.has(id))))
        subjects.set(id, { is, row });
      else subjects.delete(id);
    }
  }

  const facts: Facts = new Map();
  const inStep = new Set<Fact>();
  const unfinished: Draft[] = [];
  for (const [id, subject] of subjects) {
    const known = marks.get(id);
    // A purge that came from the file is no news to it.
    if (isNewTombstone(subject.row, known) && inFile.get(id)?.row.purgedAt === subject.row.purgedAt) continue;
    // What was made and removed here between two syncs must not remove a teammate's namesake.
    if (!rows.has(id) && known === undefined) continue;
    const draft = draftOf(subject, rows.has(id), known);
    const needsHistory = draft.changed.length > 0 || subject.is === "document";
    const filed = inFile.get(id);
    if (needsHistory) unfinished.push(draft);
    if (!needsHistory && filed !== undefined && agree(draft.fact, filed)) inStep.add(filed);
    else facts.set(id, draft.fact);
  }
  for (let start = 0; start < unfinished.length; start += HISTORIES_AT_ONCE) {
    const drafts = unfinished.slice(start, start + HISTORIES_AT_ONCE);
    const history = await History.read(
      reader,
      drafts.map(({ fact, row }) => recordId(recordKindFor(fact.is, row), row)),
    );
    for (const draft of drafts) finish(draft, history);
  }
  return { rows, facts, inStep, marks };
}

function isNewTombstone({ purgedAt, body }: Fields, known: Marks | undefined): boolean {
  return typeof purgedAt === "number" && body === "" && purgedAt !== known?.purgedAt;
}

/** Only the last field of a key may hold a space. */
function subjectOf(id: string): Pick<Fact, "is" | "row"> {
  const [is, ...words] = id.split(" ") as [SyncedKind, ...string[]];
  const { key } = KINDS[is].record;
  const values = [...words.slice(0, key.length - 1), words.slice(key.length - 1).join(" ")];
  return { is, row: Object.fromEntries(key.map((field, index) => [field, values[index]])) };
}

/** Stamps the parts that are as they were last synced. */
function draftOf({ is, row }: Pick<Fact, "is" | "row">, isStored: boolean, known: Marks | undefined): Draft {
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

function finish({ fact, row, known, changed }: Draft, history: History): void {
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

export async function saveMarks(tx: Transaction, { marks, inStep }: Local, facts: Facts): Promise<void> {
  const rows: { id: string; marks: string }[] = [];
  for (const [id, fact] of facts) {
    if (inStep.has(fact)) continue;
    const text = JSON.stringify(marksOf(fact));
    if (text !== JSON.stringify(marks.get(id))) rows.push({ id, marks: text });
  }
  await tx.db
    .deleteFrom("synced")
    .where("id", "in", tx.valueSet(rows.map(({ id }) => id)))
    .execute();
  await tx.insertBookkeeping("synced", rows);
}
