import { refreshIndex } from "../search/search-index.js";
import type { Session } from "../session.js";
import type { DocumentRecord } from "./records.js";
import { BLANK, findDocument, PURGE, reviseDocument } from "./rows.js";
import type { DocumentKey } from "./working-copy/reconcile.js";
import { eraseFile } from "./working-copy/working-copy.js";

/** Erases a document's text from the store, its journal, its file and its backups. Its name stays, as a tombstone. */
export async function purgeDocument(session: Session, { kind, name }: DocumentKey): Promise<void> {
  await session.write(async (tx) => {
    const document = (await findDocument(tx, kind, name)) as DocumentRecord;
    const { version } = await reviseDocument(tx, PURGE, document, {
      ...BLANK,
      state: "forgotten",
      purgedAt: tx.now,
    });
    await tx.flush();
    // Each entry becomes the tombstone itself, so the journal still replays to the present state.
    const tombstone = JSON.stringify({
      ...document,
      ...BLANK,
      state: "forgotten",
      purgedAt: tx.now,
      version,
      updatedBy: tx.caller.name,
    });
    await tx.db
      .updateTable("journal")
      .set({ action: PURGE, before: null, after: tombstone })
      .where("record", "=", name)
      .where("kind", "=", kind)
      .execute();
    return {};
  });
  await eraseFile(session, { kind, name });
  await refreshIndex(session);
  await session.scrub();
}
