import { realpathSync } from "node:fs";
import { sep } from "node:path";
import type { DocumentRecord as SourceDocument } from "@yardmaster/formats";
import type { DocumentRecord } from "../../documents/records.js";
import { findDocument, saveDocument } from "../../documents/rows.js";
import { nameInWorkspace } from "../../project/paths.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { Setting } from "../../session.js";
import { historyOf } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { CheckedBundle } from "./check.js";
import { fieldsOf } from "./document-fields.js";
import { digestOf } from "./entries.js";
import { COUNTED, IMPORT, REASONS, type Tally } from "./tally.js";

/** Kept in the details of each version that an import wrote. */
interface Provenance {
  /** Tells the sources of one name apart. It is a digest, as details are shared and a path may be private. */
  origin: string;
  digest: string;
}

/** What to do with a source's document, given the one here that has its name. */
type Verdict = "add" | "replace" | "append" | "known" | "namesake" | keyof typeof REASONS;

export async function importDocuments(
  tx: Transaction,
  { documents, format }: CheckedBundle,
  setting: Setting,
  tally: Tally,
): Promise<void> {
  const taken = new Set<string>();
  for (const source of documents) {
    const { kind, body, description, type, tags, module, pinned, expiresAt } = source;
    const provenance = {
      origin: digestOf(format, source.project ?? placeOf(setting, source.file)),
      digest: digestOf(body, description, type, tags, module, pinned, expiresAt),
    };
    if (type === "user" && tx.keepsOutPersonal) {
      tally.leaveOut("record", `${kind} ${source.name}`, REASONS.personal, source);
      continue;
    }
    // The memory folder's own files are taken in where they stand.
    const isInPlace = source.file.startsWith(setting.location.folder + sep);
    for (let number = 1; ; number++) {
      const name = number === 1 ? source.name : `${source.name}-${number}`;
      const isTaken = taken.has(`${kind} ${name}`);
      if (isTaken && kind !== "daily") continue;
      const stored = await findDocument(tx, kind, name);
      const verdict = stored === undefined ? "add" : await judge(tx, source, stored, provenance, isTaken);
      if (verdict === "namesake" && !(isInPlace && stored?.file)) continue;
      taken.add(`${kind} ${name}`);

      if (verdict === "known" || verdict === "namesake") tally.known();
      else if (verdict === "add" || verdict === "replace" || verdict === "append") {
        const fields =
          verdict === "append" ? { body: `${stored?.body}\n\n${body}` } : fieldsOf(source, tx.now);
        const details = { ...stored?.details, ...fields.details, imported: provenance };
        await saveDocument(tx, IMPORT, { kind, name }, { ...fields, details });
        tally.count(stored ? "changed" : "added", COUNTED[kind]);
        if (!stored) tally.arrivedAs(source.name, name);
      } else tally.leaveOut("record", `${kind} ${name}`, REASONS[verdict], source);
      break;
    }
  }
}

/** A file of the project is the same file in every worktree and clone. */
function placeOf(setting: Setting, file: string): string {
  return nameInWorkspace(setting, file, true) ?? realpathSync.native(file);
}

/** @param isTaken whether another of this source's documents has just gone there */
async function judge(
  tx: Transaction,
  source: SourceDocument,
  stored: DocumentRecord,
  { origin, digest }: Provenance,
  isTaken: boolean,
): Promise<Verdict> {
  await tx.flush();
  const history = await historyOf(tx, stored.kind, stored.name);
  const versions = history.map(({ action, after }) =>
    action === IMPORT ? (after?.details as { imported?: Provenance } | undefined)?.imported : undefined,
  );
  if (versions.some((version) => version?.digest === digest)) return "known";
  if (stored.state === "forgotten" || stored.purgedAt !== null) return "removed";

  const cameBefore = !isTaken && versions.some((version) => version?.origin === origin);
  if (!cameBefore) {
    if (stored.body.includes(redactSecrets(source.body).text.trim())) return "known";
    // A day has one note.
    return stored.kind === "daily" ? "append" : "namesake";
  }
  if (versions.some((version) => version?.origin !== origin)) return "touched";
  const wasDated = stored.updatedAt !== history.at(-1)?.at;
  return wasDated && (source.updatedAt ?? tx.now) < stored.updatedAt ? "older" : "replace";
}
