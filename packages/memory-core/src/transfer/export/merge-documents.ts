import { purgeDocument } from "../../documents/purge.js";
import { type DocumentRecord, recordKindOf } from "../../documents/records.js";
import { findDocument, reviseDocument } from "../../documents/rows.js";
import { mergeText } from "../../documents/working-copy/merge-text.js";
import type { Session } from "../../session.js";
import type { JournalEntry } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import { withFields } from "../../store/splice.js";
import { IMPORT } from "../import/tally.js";
import { type Merge, NEWER_HERE } from "./merge.js";
import { pick } from "./rows.js";

export const DOCUMENT_FIELDS = [
  "state",
  "type",
  "description",
  "tags",
  "module",
  "pinned",
  "expiresAt",
  "details",
  "archive",
] as const;

type Tombstone = Pick<DocumentRecord, "kind" | "name" | "purgedAt">;

/** Whether `document` holds text from before a purge that it has not been through. */
function predates(
  document: Pick<DocumentRecord, "purgedAt" | "createdAt">,
  purgedAt: number | null,
): boolean {
  return purgedAt !== null && (document.purgedAt ?? document.createdAt - 1) < purgedAt;
}

/** The texts that a document has had, newest first. */
export function bodiesOf(document: DocumentRecord, entries: readonly JournalEntry[]): string[] {
  let version = document;
  const earlier = entries.toReversed().map(({ before }) => {
    version = withFields(version, before ?? {});
    return version.body;
  });
  return [document.body, ...earlier];
}

/** Purges here what was purged elsewhere. A purge cannot be part of another transaction, so this comes first. */
export async function obeyPurges(
  session: Session,
  tombstones: readonly Tombstone[],
  isSpared: (document: DocumentRecord) => boolean = () => false,
): Promise<void> {
  for (const { kind, name, purgedAt } of tombstones) {
    const ours =
      purgedAt === null ? undefined : await session.read((reader) => findDocument(reader, kind, name));
    if (ours === undefined || !predates(ours, purgedAt) || isSpared(ours)) continue;
    await purgeDocument(session, { kind, name });
    // With the first purge's time, what was written there since does not count as older than this one.
    await session.write(async (tx) =>
      reviseDocument(tx, IMPORT, (await findDocument(tx, kind, name)) as DocumentRecord, { purgedAt }),
    );
  }
}

export async function mergeDocuments(merge: Merge): Promise<void> {
  for (const [id, { row }] of merge.lines<DocumentRecord>("document")) {
    const ours = await findDocument(merge.tx, row.kind, row.name);
    if (ours === undefined) {
      await merge.tx.insert(recordKindOf(row.kind), IMPORT, row);
      merge.count("added", row.kind);
    } else if (predates(row, ours.purgedAt)) merge.skip("document", id, "it was purged from this memory");
    else if (sameValue(pick(ours, ["body", ...DOCUMENT_FIELDS]), pick(row, ["body", ...DOCUMENT_FIELDS])))
      merge.unchanged++;
    else if ((await reviseDocument(merge.tx, IMPORT, ours, newerContent(merge, ours, row))) !== ours)
      merge.count("changed", row.kind);
    else merge.skip("document", id, NEWER_HERE);
  }
}

function newerContent(merge: Merge, ours: DocumentRecord, theirs: DocumentRecord): Partial<DocumentRecord> {
  const { kind, name } = ours;
  const isTombstone = ours.purgedAt !== null && ours.body === "";
  if (isTombstone) return pick(theirs, ["body", "updatedAt", ...DOCUMENT_FIELDS]);

  const entries = merge.ours.of(kind, name);
  const ourBodies = new Set(bodiesOf(ours, entries));
  const base = bodiesOf(theirs, merge.theirs.of(kind, name)).find((body) => ourBodies.has(body)) ?? "";
  const merged = mergeText(base, ours.body, theirs.body);
  // An import that already brought these lines in may since have been edited.
  const wasMerged =
    entries.some(({ action, after }) => action === IMPORT && after?.body !== undefined) &&
    [...ourBodies].some((body) => body !== base && mergeText(base, body, theirs.body) === body);
  const body = wasMerged ? ours.body : merged;
  return {
    ...pick(
      theirs,
      DOCUMENT_FIELDS.filter((field) => merge.isNewerThere(kind, name, [field])),
    ),
    ...(body !== ours.body && { body, updatedAt: Math.max(ours.updatedAt, theirs.updatedAt) }),
  };
}
