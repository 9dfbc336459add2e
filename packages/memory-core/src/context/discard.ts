import { sourcesOf } from "../conversations/records.js";
import { findConversation } from "../conversations/store.js";
import type { DocumentKind, DocumentRecord } from "../documents/records.js";
import { type DocumentQuery, findDocument, reviseDocument, selectDocuments } from "../documents/rows.js";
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

/** What the target is called on each store that may hold it. A conversation can be both shared and kept here. */
async function placesOf(session: Session, target: Discardable): Promise<[Session, Discardable][]> {
  const unshared = session.unshared();
  if (!unshared?.exists || (target !== "all" && target.kind !== "conversation")) return [[session, target]];
  const shelves = [session, unshared];
  if (target === "all") return shelves.map((shelf) => [shelf, target]);
  const copies = await Promise.all(
    shelves.map((shelf) => shelf.read((reader) => findDocument(reader, target.kind, target.id))),
  );
  const sources = copies.map((copy) => copy && sourcesOf(copy)).find((each) => each?.captured);
  return Promise.all(
    shelves.map(async (shelf): Promise<[Session, Discardable]> => {
      const twin =
        sources && (await shelf.read((reader) => findConversation(reader, { sources, likelyId: target.id })));
      return [shelf, { ...target, id: twin?.name ?? target.id }];
    }),
  );
}

async function change(
  session: Session,
  target: Discardable,
  action: string,
  state: DocumentRecord["state"],
  choose: (tx: Transaction, target: Discardable) => Promise<DocumentRecord[]>,
): Promise<Listing<Discarded>> {
  let items: Discarded[] = [];
  for (const [shelf, there] of await placesOf(session, target)) {
    await syncFiles(shelf, EVERY_FILE);
    const changed = await shelf.write(async (tx) => {
      const documents = await choose(tx, there);
      for (const document of documents)
        await reviseDocument(tx, action, document, { state, verbatim: document.verbatim });
      return documents.map(({ kind, name }) => ({ kind, id: name }));
    });
    items = items.concat(changed);
    await syncFiles(shelf, NO_FILE);
  }
  if (items.length === 0) throw notFound(target, state === "active" ? "discarded" : "stored");
  return { items, total: items.length };
}

function notFound(target: Discardable, state: string): YardmasterError {
  const message = target === "all" ? `Nothing is ${state}.` : `No ${target.kind} ${target.id} is ${state}.`;
  return new YardmasterError("NOT_FOUND", message, "`agent-context search WORDS` finds ids.");
}

/** Hides them. Their text stays, for {@link bringBack}. */
export function discard(session: Session, target: Discardable): Promise<Listing<Discarded>> {
  return change(session, target, target === "all" ? DISCARD_ALL : "forget", "forgotten", (tx, there) =>
    selectDocuments(named(tx, there).where("state", "<>", "forgotten")),
  );
}

/** With `all`, only those that the last discarding of all took: not what was discarded on its own. */
export function bringBack(session: Session, target: Discardable): Promise<Listing<Discarded>> {
  return change(session, target, "remember", "active", async (tx, there) => {
    let query = named(tx, there).where("state", "=", "forgotten").where("purgedAt", "is", null);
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
    return selectDocuments(query);
  });
}
