import { basename } from "node:path";
import type { DocumentRecord as SourceDocument } from "@yardmaster/formats";
import { readHandoff } from "@yardmaster/formats/handoff";
import type { DocumentRecord } from "../../documents/records.js";
import { creationTime, type HandoffDetails } from "../../handoffs/records.js";
import { oneLine } from "../../input/text.js";
import { NEVER } from "../../input/time.js";
import { shortHash } from "../../store/ids.js";

/** A source's document in the store's terms. */
export function fieldsOf(source: SourceDocument, now: number): Partial<DocumentRecord> {
  const {
    kind,
    body,
    type = null,
    description = "",
    tags = [],
    module = null,
    pinned,
    expiresAt = null,
  } = source;
  const updatedAt = Math.min(source.updatedAt ?? now, now);
  if (kind === "handoff") return handoffFields(source, updatedAt, now);
  return {
    body,
    type,
    description: kind === "pitfall" ? description : oneLine(description),
    tags,
    module,
    pinned: pinned ? 1 : 0,
    expiresAt: expiresAt === "never" ? NEVER : expiresAt,
    updatedAt,
  };
}

function handoffFields(
  { name, file, body }: SourceDocument,
  updatedAt: number,
  now: number,
): Partial<DocumentRecord> {
  const parsed = readHandoff(body);
  const fileName = basename(file).startsWith(name) ? basename(file) : `${basename(name)}.md`;
  const details: HandoffDetails = {
    fileName,
    created: parsed.created,
    createdAt: creationTime(parsed, fileName) ?? updatedAt,
    supersedes: parsed.supersedes,
    copies: {},
    digests: [shortHash(body)],
  };
  return { description: parsed.title ?? "", body, details, updatedAt: Math.min(details.createdAt, now) };
}
