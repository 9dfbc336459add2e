import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { DAY, NEVER } from "../input/time.js";
import type { Reader } from "../store/engine.js";
import { historyOf, type JournalEntry } from "../store/journal.js";
import { decode } from "../store/record-kind.js";
import { withFields } from "../store/splice.js";
import type { Tables } from "../store/tables.js";
import type { Transaction } from "../store/transaction.js";
import { type DocumentKind, type DocumentRecord, recordKindOf } from "./records.js";

export type DocumentQuery = SelectQueryBuilder<Tables, "documents", object>;

/** The action of a purge's own entry, and of the earlier entries that it blanked. */
export const PURGE = "purge";

const LIFETIMES: Partial<Record<string, number>> = { project: 30 * DAY, reference: 90 * DAY };

/** A document with nothing in it. */
export const BLANK = {
  type: null,
  description: "",
  tags: [],
  module: null,
  pinned: 0,
  expiresAt: null,
  body: "",
  file: null,
  frame: null,
  verbatim: 0,
  details: {},
  archive: "",
} satisfies Partial<DocumentRecord>;

export function activeDocuments({ db }: Reader, kind: DocumentKind): DocumentQuery {
  return db.selectFrom("documents").where("kind", "=", kind).where("state", "=", "active");
}

/** In order of name, which also has SQLite look each one up rather than read every active document. */
export function named(query: DocumentQuery, names: readonly string[]): DocumentQuery {
  return query.where("name", "in", names).orderBy("name");
}

export async function selectDocuments(query: DocumentQuery): Promise<DocumentRecord[]> {
  return (await query.selectAll().execute()).map((row) => decode(recordKindOf(row.kind), row));
}

/** Whatever its state. */
export async function findDocument(
  { db }: Reader,
  kind: DocumentKind,
  name: string,
): Promise<DocumentRecord | undefined> {
  return (
    await selectDocuments(db.selectFrom("documents").where("kind", "=", kind).where("name", "=", name))
  )[0];
}

/** When it becomes stale, which only marks it. A pinned one never does. */
export function expiryOf({
  type,
  pinned,
  expiresAt,
  updatedAt,
}: Pick<DocumentRecord, "type" | "pinned" | "expiresAt" | "updatedAt">): number {
  return pinned ? NEVER : (expiresAt ?? Math.min(updatedAt + (LIFETIMES[type ?? ""] ?? NEVER), NEVER));
}

/** Makes the next version, unless nothing differs. It does not count as fresh unless `changes` says so. */
export function reviseDocument(
  tx: Transaction,
  action: string,
  document: DocumentRecord,
  changes: Partial<DocumentRecord>,
): Promise<DocumentRecord> {
  const stamp = { version: document.version + 1, updatedBy: tx.caller.name, verbatim: changes.verbatim ?? 0 };
  return tx.update(recordKindOf(document.kind), action, document, changes, stamp);
}

/** Writes a document as of now: a new one, the next version, or a fresh start for one that was forgotten. */
export async function saveDocument(
  tx: Transaction,
  action: string,
  { kind, name }: Pick<DocumentRecord, "kind" | "name">,
  changes: Partial<DocumentRecord>,
): Promise<DocumentRecord> {
  const known = await findDocument(tx, kind, name);
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const fields = {
    ...(known?.state === "forgotten" && BLANK),
    state: "active" as const,
    updatedAt: tx.now,
    ...given,
  };
  if (known !== undefined) return reviseDocument(tx, action, known, fields);
  const first = {
    kind,
    name,
    version: 1,
    purgedAt: null,
    createdAt: Math.min(tx.now, fields.updatedAt),
    updatedBy: tx.caller.name,
  };
  return tx.insert(recordKindOf(kind), action, { ...BLANK, ...first, ...fields });
}

/** The document's versions from the newest back, each with the entry that made it, as far as any purge. */
export async function* versionsOf(
  reader: Reader,
  document: DocumentRecord,
): AsyncGenerator<[DocumentRecord, JournalEntry]> {
  let version = document;
  for (const entry of (await historyOf(reader, document.kind, document.name)).reverse()) {
    yield [version, entry];
    if (entry.before === null || entry.action === PURGE) return;
    version = withFields(version, entry.before);
  }
}

/** {@link expiryOf} as a condition on rows. */
export function isStale(now: number): Expression<SqlBool> {
  const byType = Object.entries(LIFETIMES).map(
    ([type, life = 0]) => sql`(type = ${type} and "updatedAt" <= ${now - life})`,
  );
  return sql<SqlBool>`(pinned = 0 and ("expiresAt" <= ${now} or ("expiresAt" is null and (${sql.join(byType, sql` or `)}))))`;
}
