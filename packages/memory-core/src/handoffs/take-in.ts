import { statSync } from "node:fs";
import { join } from "node:path";
import { readHandoff } from "@yardmaster/formats/handoff";
import { saveDocument } from "../documents/rows.js";
import type { FileProblem } from "../documents/types.js";
import { YardmasterError } from "../errors.js";
import { checkName } from "../input/text.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { shortHash } from "../store/ids.js";
import type { Transaction } from "../store/transaction.js";
import { findWorkspace } from "../store/workspaces.js";
import { HANDOFFS_FOLDER, readHandoffText, scanFiles } from "./files.js";
import {
  creationTime,
  firstFree,
  type HandoffDetails,
  type HandoffEntry,
  readEntries,
  stemOf,
} from "./records.js";

/** A handoff file's text, with the signature that it had before it was read. */
export interface Copy {
  fileName: string;
  signature: string;
  text: string;
  /** For a text that does not say when it was written. */
  modifiedAt: number;
}

/** Stores this workspace's new and changed handoff files. One that is missing or unreadable changes nothing. */
export async function takeInHandoffs(session: Session): Promise<FileProblem[]> {
  const { workspace } = session.setting;
  if (scanFiles(workspace.path).size === 0) return [];
  const look = async (reader: Reader): Promise<Changes> =>
    changesIn(workspace.path, (await findWorkspace(reader, workspace))?.id ?? "", await readEntries(reader));
  const seen = await session.read(look);
  if (seen.copies.length === 0) return seen.problems;

  const takeIn = async (tx: Transaction): Promise<Changes> => {
    // Again, as another command may have taken them in, or still have been writing one.
    const changes = await look(tx);
    const entries = await readEntries(tx);
    const ids = new Set(entries.map(({ id }) => id));
    for (const copy of changes.copies) {
      const namesakes = entries.filter(({ fileName }) => fileName === copy.fileName);
      const edited = namesakes.find(({ copies }) => tx.workspace in copies);
      const digest = shortHash(copy.text);
      const original = edited ?? namesakes.find(({ digests }) => digests.includes(digest));
      if (edited !== undefined && edited.copies[tx.workspace]?.digest !== digest)
        await storeCopy(tx, "edit", edited.id, copy, edited);
      else if (original !== undefined) await noteCopy(tx, original, copy);
      else {
        const id = firstFree(stemOf(copy.fileName), (name) => !ids.has(name));
        ids.add(id);
        await storeCopy(tx, "add", id, copy);
      }
    }
    return changes;
  };
  return (await session.write(takeIn, { byHand: true })).problems;
}

interface Changes {
  copies: Copy[];
  problems: FileProblem[];
}

function changesIn(workspace: string, workspaceId: string, entries: readonly HandoffEntry[]): Changes {
  const known = new Map(
    entries.filter(({ copies }) => workspaceId in copies).map((entry) => [entry.fileName, entry]),
  );
  const changes: Changes = { copies: [], problems: [] };
  for (const [fileName, signature] of scanFiles(workspace)) {
    const entry = known.get(fileName);
    if (entry?.copies[workspaceId]?.signature === signature) continue;
    const file = join(workspace, HANDOFFS_FOLDER, fileName);
    try {
      checkName("file name", fileName);
      const modifiedAt = Math.floor(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      changes.copies.push({ fileName, signature, modifiedAt, text: readHandoffText(file) });
    } catch (error) {
      if (!(error instanceof YardmasterError)) throw error;
      const message = `${error.message.replace(file, "It")} ${error.hint}`;
      changes.problems.push({ file: redactSecrets(file).text, line: 1, id: entry?.id ?? null, message });
    }
  }
  return changes;
}

/** A copy that git brought here may be older than the stored text, so it replaces nothing until it is edited. */
async function noteCopy(
  tx: Transaction,
  { id, ...details }: HandoffEntry,
  { signature, text }: Copy,
): Promise<void> {
  await saveDocument(
    tx,
    "copy",
    { kind: "handoff", name: id },
    {
      details: {
        ...details,
        copies: { ...details.copies, [tx.workspace]: { signature, digest: shortHash(text) } },
      },
      updatedAt: Math.min(details.createdAt, tx.now),
    },
  );
}

/** @param known what is stored of it already, or is known more exactly than its text says */
export async function storeCopy(
  tx: Transaction,
  action: string,
  id: string,
  { fileName, signature, text, modifiedAt }: Copy,
  known: Partial<HandoffDetails> = {},
): Promise<void> {
  const parsed = readHandoff(text);
  // The line is in the writer's time zone, so it is read again only if it has changed.
  const settled = known.created === parsed.created ? known.createdAt : undefined;
  const details: HandoffDetails = {
    fileName,
    created: parsed.created,
    createdAt: settled ?? creationTime(parsed, fileName) ?? known.createdAt ?? Math.min(modifiedAt, tx.now),
    ...(known.sortsAt !== undefined && { sortsAt: known.sortsAt }),
    supersedes: parsed.supersedes,
    copies: { ...known.copies, [tx.workspace]: { signature, digest: shortHash(text) } },
    digests: [...new Set([...(known.digests ?? []), shortHash(text)])],
  };
  await saveDocument(
    tx,
    action,
    { kind: "handoff", name: id },
    {
      description: parsed.title ?? "",
      body: text,
      details,
      updatedAt: Math.min(details.createdAt, tx.now),
    },
  );
}
