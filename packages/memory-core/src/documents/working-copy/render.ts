import { type Frame, framed, frameFor, type MemoryFields } from "@yardmaster/formats/memory";
import { isoTime, NEVER } from "../../input/time.js";
import { shortHash } from "../../store/ids.js";
import type { DocumentContent, DocumentRecord } from "../records.js";
import { expiryOf } from "../rows.js";

export function isoDay(time: number): string {
  return isoTime(time).slice(0, 10);
}

/** Made from the content, not counted, so that undoing a change also brings back the very same file. */
export function revisionOf({
  type,
  description,
  tags,
  module,
  pinned,
  expiresAt,
  updatedAt,
  body,
}: DocumentContent): string {
  return `r${shortHash(JSON.stringify([type, description, tags, module, pinned, expiresAt, isoDay(updatedAt)]) + body)}`;
}

function fieldsOf(document: DocumentRecord): MemoryFields {
  const expiry = expiryOf(document);
  return {
    name: document.name,
    description: document.description,
    type: document.type ?? undefined,
    tags: document.tags,
    module: document.module ?? undefined,
    pinned: document.pinned === 1,
    updated: isoDay(document.updatedAt),
    expires: document.type === null ? undefined : expiry >= NEVER ? "never" : isoDay(expiry),
    revision: revisionOf(document),
  };
}

/** All of a document's file but its body. */
export async function frameOf(document: DocumentRecord): Promise<Frame> {
  const { frame, verbatim } = document;
  if (frame === null) return frameFor(fieldsOf(document));
  return verbatim
    ? frame
    : (await import("@yardmaster/formats/memory-reader")).reframed(frame, fieldsOf(document));
}

/** The text of a document's file. */
export async function renderDocument(document: DocumentRecord): Promise<string> {
  return framed(await frameOf(document), document.body);
}
