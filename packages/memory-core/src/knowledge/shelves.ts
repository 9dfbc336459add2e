import type { DocumentRecord } from "../documents/records.js";
import { activeDocuments, expiryOf, findDocument } from "../documents/rows.js";
import type { FileProblem, FromFiles } from "../documents/types.js";
import { filesOf, type Reading, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { didYouMean } from "../input/near-misses.js";
import { isoTime, NEVER } from "../input/time.js";
import type { Session } from "../session.js";
import type { KnowledgeEntry, KnowledgeType } from "./types.js";

// A shelf is a store that this memory reads: the project's, the user's own, and what this machine keeps from a server.

export function shelvesOf(session: Session): Session[] {
  const others = [session.personal(), session.unshared()].filter(
    (shelf): shelf is Session => shelf?.exists === true,
  );
  return [session, ...new Map(others.map((shelf) => [shelf.setting, shelf])).values()];
}

export async function syncShelves(session: Session, reading: Reading): Promise<FileProblem[]> {
  const problems: FileProblem[][] = [];
  for (const shelf of shelvesOf(session)) problems.push(await syncFiles(shelf, reading));
  return problems.flat();
}

export function withProblems<Result extends object>(
  result: Result,
  problems: readonly FileProblem[],
): FromFiles<Result> {
  return problems.length === 0 ? result : { ...result, problems: [...problems] };
}

export interface Shelved {
  shelf: Session;
  document: DocumentRecord;
}

/** The entry of this topic, as its file now has it. One in use comes before a forgotten one, and the project's first. */
export async function findEntry(
  session: Session,
  topic: string,
): Promise<{ found: Shelved | undefined; problems: FileProblem[] }> {
  const problems = await syncShelves(session, { kind: "knowledge", name: topic });
  const all: Shelved[] = [];
  for (const shelf of shelvesOf(session)) {
    const document = await shelf.read((reader) => findDocument(reader, "knowledge", topic));
    if (document !== undefined) all.push({ shelf, document });
  }
  // One that has moved between shelves left an older text behind.
  const [latest] = all.toSorted((a, b) => b.document.updatedAt - a.document.updatedAt);
  return {
    found: all.find(({ document }) => document.state === "active") ?? latest,
    problems: problems.filter(({ id }) => (id ?? topic) === topic),
  };
}

/** The same for a topic that should exist, which is worth reading every file for before giving up. */
export async function seekEntry(session: Session, topic: string): ReturnType<typeof findEntry> {
  const first = await findEntry(session, topic);
  if (first.found !== undefined) return first;
  await syncShelves(session, { kinds: ["knowledge"] });
  return findEntry(session, topic);
}

export async function noSuchTopic(
  session: Session,
  topic: string,
  problems: readonly FileProblem[] = [],
): Promise<YardmasterError> {
  const names: string[][] = [];
  for (const shelf of shelvesOf(session)) {
    names.push(
      (await shelf.read((reader) => activeDocuments(reader, "knowledge").select("name").execute())).map(
        ({ name }) => name,
      ),
    );
  }
  const unread = problems
    .slice(0, 3)
    .map(({ file, line, message }) => ` ${file}:${line} could not be read: ${message}`);
  const hint = await didYouMean(
    topic,
    names.flat(),
    "`agent-knowledge search WORDS` looks inside the entries.",
  );
  return new YardmasterError("NOT_FOUND", `There is no topic ${topic}.${unread.join("")}`, hint);
}

export async function viewEntries(
  shelf: Session,
  documents: readonly DocumentRecord[],
): Promise<KnowledgeEntry[]> {
  const files = await filesOf(shelf, documents);
  const now = shelf.setting.clock();
  return documents.map((document, index) => {
    const { name, body, description, tags, module, version, updatedBy, archive } = document;
    const expiry = expiryOf(document);
    return {
      id: name,
      body,
      type: (document.type ?? "project") as KnowledgeType,
      description,
      tags,
      module,
      pinned: document.pinned === 1,
      version,
      createdAt: isoTime(document.createdAt),
      updatedAt: isoTime(document.updatedAt),
      updatedBy,
      expiresAt: expiry < NEVER ? isoTime(expiry) : null,
      stale: expiry <= now,
      archive,
      file: files[index] ?? null,
    };
  });
}

export async function viewEntry({ shelf, document }: Shelved): Promise<KnowledgeEntry> {
  return (await viewEntries(shelf, [document]))[0] as KnowledgeEntry;
}
