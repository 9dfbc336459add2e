import type { Fields } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import { compare } from "../export/json-lines.js";
import { KINDS, type KindName } from "../export/kinds.js";
import { DOCUMENT_FIELDS } from "../export/merge-documents.js";
import { keyOf } from "../export/rows.js";
import { TASK_PARTS } from "../export/task-parts.js";
import { joinTexts, type Text } from "./text.js";

/** What is carried of each kind, in parts that are each merged by themselves. */
export const PARTS = {
  task: { ...TASK_PARTS, origin: ["createdAt", "createdBy", "ordinal", "discoveredFrom"] },
  dependency: {},
  note: { content: ["task", "ordinal", "agent", "createdAt", "text"] },
  decision: {
    content: [
      "topic",
      "ordinal",
      "createdAt",
      "agent",
      "task",
      "supersedes",
      "tags",
      "decision",
      "alternatives",
      "reasoning",
    ],
  },
  document: {
    ...Object.fromEntries(DOCUMENT_FIELDS.map((field) => [field, [field]])),
    createdAt: ["createdAt"],
    updatedAt: ["updatedAt"],
  },
} satisfies Partial<Record<KindName, Record<string, readonly string[]>>>;

export type SyncedKind = keyof typeof PARTS;
export const SYNCED_KINDS = Object.keys(PARTS) as SyncedKind[];

export const SHARED_DOCUMENT_KINDS: readonly string[] = ["knowledge", "pitfall"];

/** Project knowledge, as against conversations, notes of the day and what is known of the user. */
export function isShared({ kind, type }: { kind?: unknown; type?: unknown }): boolean {
  return SHARED_DOCUMENT_KINDS.includes(kind as string) && type !== "user";
}

/** The part, which every record has, that says whether it was removed. */
export const REMOVED = "removed";

export type Part = readonly [name: string, fields: readonly string[]];

/** Works out something of each kind once, rather than for each record. */
export function perKind<Value>(valueFor: (is: SyncedKind) => Value): (is: SyncedKind) => Value {
  const known: Partial<Record<SyncedKind, Value>> = {};
  return (is) => (known[is] ??= valueFor(is));
}

export const partsOf = perKind((is): readonly Part[] => Object.entries(PARTS[is]));

const REMOVAL: Part = [REMOVED, [REMOVED]];
const allPartsOf = perKind((is): readonly Part[] => [REMOVAL, ...partsOf(is)]);

/** The parts that a fact has a stamp for. */
export function stampedParts({ is, row }: Subject): readonly Part[] {
  return row[REMOVED] ? [REMOVAL] : allPartsOf(is);
}

/** All that one line says of one record. Joining two gives the same, whatever their order and however often. */
export interface Fact {
  is: SyncedKind;
  /** Its key, `removed`, and unless it was removed the fields of its parts. */
  row: Fields;
  /** When each part last changed. The later wins. */
  at: Record<string, number>;
  /** A document's body, which keeps both sides' changes. */
  text?: Text;
}

export type Facts = Map<string, Fact>;

/** A record of some kind, of which only the key need be known. */
export type Subject = Pick<Fact, "is" | "row">;

export function idOf({ is, row }: Subject): string {
  return `${is} ${keyOf(KINDS[is].record, row)}`;
}

export function kindOf(id: string): SyncedKind {
  return SYNCED_KINDS.find((is) => id.startsWith(is)) as SyncedKind;
}

/** The reverse of `idOf`. Only the last field of a key may hold a space. */
export function subjectOf(id: string): Subject {
  const [is, ...words] = id.split(" ") as [SyncedKind, ...string[]];
  const { key } = KINDS[is].record;
  const values = [...words.slice(0, key.length - 1), words.slice(key.length - 1).join(" ")];
  return { is, row: Object.fromEntries(key.map((field, index) => [field, values[index]])) };
}

export function valueOfPart({ row }: Pick<Fact, "row">, fields: readonly string[]): string {
  return JSON.stringify(fields.map((field) => row[field]));
}

/** The fact that a record was removed, and no more. */
export function removal({ is, row }: Subject, stamp: number): Fact {
  const key = KINDS[is].record.key.map((field) => [field, row[field]]);
  return { is, row: { ...Object.fromEntries(key), [REMOVED]: true }, at: { [REMOVED]: stamp } };
}

/** Whether two facts about one record have the same stamps and fields. Texts are not compared. */
export function agree(one: Fact, other: Fact): boolean {
  return stampedParts(one).every(
    ([part, fields]) =>
      one.at[part] === other.at[part] && fields.every((field) => sameValue(one.row[field], other.row[field])),
  );
}

export function join(one: Fact, other: Fact): Fact {
  const later = (part: string, fields: readonly string[]): Fact => {
    const order =
      (one.at[part] ?? 0) - (other.at[part] ?? 0) ||
      compare(valueOfPart(one, fields), valueOfPart(other, fields));
    return order >= 0 ? one : other;
  };
  if (one.row[REMOVED] || other.row[REMOVED]) return later(REMOVED, [REMOVED]);
  if (one.row.purgedAt !== other.row.purgedAt) {
    const [stale, purged] =
      Number(one.row.purgedAt) < Number(other.row.purgedAt) ? [one, other] : [other, one];
    // A namesake that was begun after the purge holds nothing from before it.
    if (stale.row.purgedAt !== null || Number(stale.row.createdAt) <= Number(purged.row.purgedAt))
      return purged;
    return join({ ...stale, row: { ...stale.row, purgedAt: purged.row.purgedAt } }, purged);
  }

  const joined: Fact = { is: one.is, row: { ...one.row }, at: {} };
  for (const [part, fields] of stampedParts(one)) {
    const { row, at } = later(part, fields);
    joined.at[part] = at[part] ?? 0;
    for (const field of fields) joined.row[field] = row[field];
  }
  if (one.text && other.text) joined.text = joinTexts(one.text, other.text);
  return joined;
}

export function addFact(facts: Facts, fact: Fact): void {
  const id = idOf(fact);
  const known = facts.get(id);
  facts.set(id, known === undefined ? fact : join(known, fact));
}
