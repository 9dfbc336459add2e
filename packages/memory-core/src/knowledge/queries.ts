import {
  type DocumentQuery,
  findDocument,
  isStale,
  PURGE,
  selectDocuments,
  versionsOf,
} from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { refreshMemoryIndex } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { type Limited, type Listing, listingOf, rowLimit } from "../input/listing.js";
import { shellWord } from "../input/shell-word.js";
import { isoTime } from "../input/time.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { checkType } from "./set.js";
import {
  noSuchTopic,
  type Shelved,
  seekEntry,
  shelvesOf,
  syncShelves,
  viewEntries,
  viewEntry,
  withProblems,
} from "./shelves.js";
import type { KnowledgeEntry, KnowledgeFilter, KnowledgeVersion } from "./types.js";

export async function getEntry(
  session: Session,
  topic: string,
  version: number | undefined,
): Promise<FromFiles<KnowledgeEntry>> {
  const { found, problems } = await seekEntry(session, topic);
  if (found === undefined || (found.document.purgedAt !== null && found.document.body === ""))
    throw await noSuchTopic(session, topic, problems);
  if (version !== undefined) return viewEntry({ ...found, document: await versionOf(found, version) });
  if (found.document.state !== "active") {
    const hint = `\`agent-knowledge forget ${shellWord(topic)} --undo\` brings it back.`;
    throw new YardmasterError(
      "NOT_FOUND",
      `The topic ${topic} was forgotten, by ${found.document.updatedBy}.`,
      hint,
    );
  }
  return withProblems(
    await viewEntry(found),
    problems.filter(({ id }) => id !== null),
  );
}

function versionOf({ shelf, document }: Shelved, wanted: number): Promise<Shelved["document"]> {
  return shelf.read(async (reader) => {
    for await (const [version] of versionsOf(reader, document))
      if (version.version === wanted) return version;
    const hint = `\`agent-knowledge history ${shellWord(document.name)}\` lists its versions.`;
    throw new YardmasterError("NOT_FOUND", `${document.name} has no version ${wanted}.`, hint);
  });
}

/** Newest first. */
export async function entryHistory(
  session: Session,
  topic: string,
  options: Limited,
): Promise<Listing<KnowledgeVersion>> {
  const { found, problems } = await seekEntry(session, topic);
  if (found === undefined) throw await noSuchTopic(session, topic, problems);
  const limit = rowLimit(options, 20);
  return found.shelf.read(async (reader) => {
    const listing: Listing<KnowledgeVersion> = { items: [], total: 0 };
    for await (const [{ version, body }, { at, agent, action }] of versionsOf(
      reader,
      (await findDocument(reader, "knowledge", topic)) ?? found.document,
    )) {
      if (listing.total++ < limit)
        listing.items.push({
          id: topic,
          version,
          at: isoTime(at),
          agent,
          action,
          body: action === PURGE ? "" : body,
        });
    }
    return listing;
  });
}

function matching(
  reader: Reader,
  { type, tag, module, pinned, stale, forgotten }: KnowledgeFilter,
): DocumentQuery {
  let query: DocumentQuery = reader.db.selectFrom("documents").where("kind", "=", "knowledge");
  query = forgotten
    ? query.where("state", "<>", "active").where("body", "<>", "")
    : query.where("state", "=", "active");
  if (type !== undefined) query = query.where("type", "=", checkType(type));
  if (tag !== undefined) query = query.where(reader.listHas("tags", tag));
  if (module !== undefined) query = query.where("module", "=", module);
  if (pinned) query = query.where("pinned", "=", 1);
  if (stale) query = query.where(isStale(reader.now));
  return query;
}

/** The pinned ones first, then the latest. */
export async function listEntries(
  session: Session,
  filter: KnowledgeFilter,
): Promise<FromFiles<Listing<KnowledgeEntry>>> {
  const limit = rowLimit(filter);
  const problems = await syncShelves(session, { kinds: ["knowledge"] });
  let entries: KnowledgeEntry[] = [];
  let total = 0;
  for (const shelf of shelvesOf(session)) {
    const { documents, count } = await shelf.read(async (reader) => {
      const query = matching(reader, filter);
      const inOrder = query.orderBy("pinned", "desc").orderBy("updatedAt", "desc").orderBy("name", "desc");
      return { documents: await selectDocuments(inOrder.limit(limit)), count: await countRows(query) };
    });
    total += count;
    const viewed = await viewEntries(shelf, documents);
    if (viewed.some(({ stale }) => stale)) await refreshMemoryIndex(shelf);
    entries = entries.concat(viewed);
  }
  entries.sort(
    (a, b) => Number(b.pinned) - Number(a.pinned) || Date.parse(b.updatedAt) - Date.parse(a.updatedAt),
  );
  return withProblems({ ...listingOf(entries, limit), total }, problems);
}
