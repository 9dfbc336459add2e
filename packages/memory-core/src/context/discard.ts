import type { DocumentKind, DocumentRecord } from "../documents/records.js";
import { type DocumentQuery, reviseDocument, selectDocuments } from "../documents/rows.js";
import { EVERY_FILE, NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import type { Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Discardable, Discarded } from "./types.js";

const KINDS: readonly DocumentKind[] = ["conversation", "pitfall", "module"];
const DISCARD_ALL = "discard all";

function named({ db }: Transaction, target: Discardable): DocumentQuery {
  const documents = db.selectFrom("documents");
  return target === "all"
    ? documents.where("kind", "in", KINDS)
    : documents.where("kind", "=", target.kind).where("name", "=", target.id);
}

async function change(
  session: Session,
  action: string,
  state: DocumentRecord["state"],
  choose: (tx: Transaction) => Promise<DocumentRecord[]>,
): Promise<Listing<Discarded>> {
  await syncFiles(session, EVERY_FILE);
  const items = await session.write(async (tx) => {
    const documents = await choose(tx);
    for (const document of documents)
      await reviseDocument(tx, action, document, { state, verbatim: document.verbatim });
    return documents.map(({ kind, name }) => ({ kind, id: name }));
  });
  await syncFiles(session, NO_FILE);
  return { items, total: items.length };
}

function notFound(target: Discardable, state: string): YardmasterError {
  const message = target === "all" ? `Nothing is ${state}.` : `No ${target.kind} ${target.id} is ${state}.`;
  return new YardmasterError("NOT_FOUND", message, "`agent-context search WORDS` finds ids.");
}

/** Hides them. Their text stays, for {@link bringBack}. */
export function discard(session: Session, target: Discardable): Promise<Listing<Discarded>> {
  return change(session, target === "all" ? DISCARD_ALL : "forget", "forgotten", async (tx) => {
    const documents = await selectDocuments(named(tx, target).where("state", "<>", "forgotten"));
    if (documents.length === 0) throw notFound(target, "stored");
    return documents;
  });
}

/** With `all`, only those that the last discarding of all took: not what was discarded on its own. */
export function bringBack(session: Session, target: Discardable): Promise<Listing<Discarded>> {
  return change(session, "remember", "active", async (tx) => {
    let query = named(tx, target).where("state", "=", "forgotten").where("purgedAt", "is", null);
    if (target === "all") {
      const sweeps = tx.db.selectFrom("journal").where("action", "=", DISCARD_ALL);
      const last = await sweeps.select("operation").orderBy("seq", "desc").limit(1).executeTakeFirst();
      const swept = sweeps.select("seq").where("operation", "=", last?.operation ?? 0);
      query = query.where((eb) =>
        eb.exists(
          swept
            .where("record", "=", eb.ref("documents.name"))
            .where("journal.kind", "=", eb.ref("documents.kind")),
        ),
      );
    }
    const documents = await selectDocuments(query);
    if (documents.length === 0) throw notFound(target, "discarded");
    return documents;
  });
}
