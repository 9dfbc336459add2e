import type { DocumentRecord } from "../documents/records.js";
import { activeDocuments, selectDocuments } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { type Limited, type Listing, rowLimit } from "../input/listing.js";
import { syncShelves, withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import { sameValue } from "../store/record-kind.js";
import { isSameTranscript, NOTHING_SAID, sourcesOf } from "./records.js";
import type { Conversation } from "./types.js";
import { viewConversation } from "./view.js";

export async function listConversations(
  session: Session,
  options: Limited,
): Promise<FromFiles<Listing<Conversation>>> {
  const problems = await syncShelves(session, { kinds: ["conversation"] });
  const { items, total } = await newestConversations(session, rowLimit(options));
  return withProblems({ items: items.map(viewConversation), total }, problems);
}

/** The project's, and those that this machine has kept to itself. */
export async function newestConversations(session: Session, most: number): Promise<Listing<DocumentRecord>> {
  const newestOn = (shelf: Session): Promise<Listing<DocumentRecord>> =>
    shelf.read(async (reader) => {
      const query = activeDocuments(reader, "conversation");
      const items = await selectDocuments(
        query.orderBy("updatedAt", "desc").orderBy("name", "desc").limit(most),
      );
      return { items, total: await countRows(query) };
    });
  const shared = await newestOn(session);
  const unshared = session.unshared();
  if (!unshared?.exists) return shared;

  const own = await newestOn(unshared);
  // One that was also saved on request is on both, and only the shared copy has the caller's own words.
  const repeated = new Set<DocumentRecord>();
  for (const saved of shared.items) {
    const { captured, said } = sourcesOf(saved) ?? {};
    for (const kept of own.items) {
      const twin = sourcesOf(kept)?.captured;
      if (!captured || !twin || !isSameTranscript(captured, twin)) continue;
      if ((twin.endedAt ?? 0) <= (captured.endedAt ?? 0)) repeated.add(kept);
      else if (sameValue(said, NOTHING_SAID)) repeated.add(saved);
    }
  }
  const items = [...shared.items, ...own.items]
    .filter((document) => !repeated.has(document))
    .sort((a, b) => b.updatedAt - a.updatedAt);
  return { items: items.slice(0, most), total: shared.total + own.total - repeated.size };
}
