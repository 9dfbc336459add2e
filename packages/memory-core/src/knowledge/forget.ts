import { purgeDocument } from "../documents/purge.js";
import type { DocumentRecord } from "../documents/records.js";
import { findDocument, reviseDocument } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import type { Session } from "../session.js";
import { noSuchTopic, type Shelved, seekEntry, shelvesOf, withProblems } from "./shelves.js";
import type { Forgotten } from "./types.js";

const UNREACHED = [
  "exports, your own backups of the memory folder, and damaged stores that `yd doctor` set aside",
  "git history, if the memory folder or a sync file was ever committed",
  "other records that quote it, workspace files and their checkpoints",
  "agents' transcripts, and other machines until they next use this memory",
];

/** A topic, or a pitfall's id. */
async function requireRecord(session: Session, id: string): Promise<Shelved> {
  const { found, problems } = await seekEntry(session, id);
  const pitfall = found ? undefined : await session.read((reader) => findDocument(reader, "pitfall", id));
  if (found === undefined && pitfall === undefined) throw await noSuchTopic(session, id, problems);
  return found ?? { shelf: session, document: pitfall as DocumentRecord };
}

async function setState(
  { shelf, document: { kind, name } }: Shelved,
  action: string,
  state: DocumentRecord["state"],
): Promise<FromFiles<Forgotten>> {
  await shelf.write(async (tx) => {
    const document = (await findDocument(tx, kind, name)) as DocumentRecord;
    if (state === "active" && document.purgedAt !== null && document.body === "") {
      throw new YardmasterError(
        "NOT_FOUND",
        `${name} was purged, so there is nothing to bring back.`,
        "Write it anew with `agent-knowledge set`.",
      );
    }
    return document.state === state
      ? document
      : reviseDocument(tx, action, document, { state, verbatim: document.verbatim });
  });
  const unwritten = (await syncFiles(shelf, NO_FILE)).filter((problem) => problem.unwritten);
  return withProblems({ id: name, purged: false, unreached: [] }, unwritten);
}

export async function forget(session: Session, id: string): Promise<FromFiles<Forgotten>> {
  return setState(await requireRecord(session, id), "forget", "forgotten");
}

export async function remember(session: Session, id: string): Promise<FromFiles<Forgotten>> {
  return setState(await requireRecord(session, id), "remember", "active");
}

export async function purge(session: Session, id: string): Promise<Forgotten> {
  const { kind } = (await requireRecord(session, id)).document;
  // An entry that changed its type has history on both shelves.
  for (const shelf of shelvesOf(session)) {
    if (await shelf.read((reader) => findDocument(reader, kind, id)))
      await purgeDocument(shelf, { kind, name: id });
  }
  return { id, purged: true, unreached: UNREACHED };
}
