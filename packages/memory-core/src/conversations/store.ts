import { sql } from "kysely";
import type { DocumentRecord } from "../documents/records.js";
import { findDocument, saveDocument, selectDocuments } from "../documents/rows.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Reader } from "../store/engine.js";
import { sameValue } from "../store/record-kind.js";
import type { Transaction } from "../store/transaction.js";
import { isSameTranscript, NOTHING_SAID, type Sources, sourcesOf } from "./records.js";
import { renderConversation, titleOf } from "./render.js";
import { combined, logSaid } from "./said.js";

/** What one save brings. */
export interface Incoming {
  sources: Sources;
  module: string | undefined;
  /** Keeps the numbers of two stores apart. */
  idPrefix: string;
  /** The conversation that it went to last time, which spares a search. */
  likelyId: string | null | undefined;
}

export async function findConversation(
  reader: Reader,
  { sources, likelyId }: Pick<Incoming, "sources" | "likelyId">,
): Promise<DocumentRecord | undefined> {
  const matches = (document: DocumentRecord): boolean => {
    const known = sourcesOf(document);
    if (known?.key !== sources.key) return false;
    return known.captured && sources.captured
      ? isSameTranscript(known.captured, sources.captured)
      : sameValue(known.said, combined(NOTHING_SAID, sources.said));
  };
  const likely = likelyId ? await findDocument(reader, "conversation", likelyId) : undefined;
  if (likely && matches(likely)) return likely;
  const withKey = reader.db
    .selectFrom("documents")
    .where("kind", "=", "conversation")
    .where(sql`details`, "like", `%"key":"${sources.key}"%`);
  return (await selectDocuments(withKey)).find(matches);
}

export function holdsAll(document: DocumentRecord, { sources, module }: Incoming): boolean {
  const known = sourcesOf(document);
  return sameValue(known, updated(known, sources)) && (module === undefined || module === document.module);
}

function updated(known: Sources | undefined, { captured, said, ...rest }: Sources): Sources {
  if (known === undefined) return { ...rest, captured, said: combined(NOTHING_SAID, said) };
  // Of two racing saves, the one that read less may come second.
  const isBehind = (captured?.endedAt ?? 0) < (known.captured?.endedAt ?? 0);
  const latest = isBehind
    ? known.captured
    : captured && { ...captured, file: known.captured?.file ?? captured.file };
  return { ...known, captured: latest, said: combined(known.said, said) };
}

export async function storeConversation(
  tx: Transaction,
  incoming: Incoming,
): Promise<{ document: DocumentRecord; changed: boolean }> {
  const stored = await findConversation(tx, incoming);
  if (stored && holdsAll(stored, incoming)) return { document: stored, changed: false };
  const known = stored && sourcesOf(stored);
  const sources = updated(known, incoming.sources);
  const name = stored?.name ?? (await nextId(tx, incoming.idPrefix));
  await logSaid(tx, known?.said ?? NOTHING_SAID, incoming.sources.said);

  const text = renderConversation(name, sources);
  const isRetitled = known !== undefined && stored?.description !== titleOf(known);
  const document = await saveDocument(
    tx,
    "save",
    { kind: "conversation", name },
    {
      body: stored && known ? await withEdits(renderConversation(name, known), text, stored.body) : text,
      description: isRetitled ? undefined : titleOf(sources),
      module: incoming.module,
      details: sources,
    },
  );
  return { document, changed: true };
}

/** `text`, with whatever a person changed in the text that was generated last. */
async function withEdits(generated: string, text: string, body: string): Promise<string> {
  if (body === generated) return text;
  const { mergeText } = await import("../documents/working-copy/merge-text.js");
  return mergeText(redactSecrets(generated).text, text, body);
}

async function nextId({ db }: Reader, prefix: string): Promise<string> {
  const rows = await db.selectFrom("documents").select("name").where("kind", "=", "conversation").execute();
  const highest = rows
    .map(({ name }) => name.slice(prefix.length))
    .reduce((most, number) => (/^\d{1,9}$/.test(number) ? Math.max(most, Number(number)) : most), 0);
  return prefix + String(highest + 1).padStart(3, "0");
}
