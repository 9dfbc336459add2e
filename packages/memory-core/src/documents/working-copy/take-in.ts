import { type Frame, type MemoryFile, withRevision } from "@yardmaster/formats/memory";
import { FormatError, readMemoryFile } from "@yardmaster/formats/memory-reader";
import { YardmasterError } from "../../errors.js";
import { checkName, checkNames, checkPath, checkText, refuseBinary } from "../../input/text.js";
import { NEVER } from "../../input/time.js";
import { redactSecrets } from "../../secrets/redact.js";
import { sameValue } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import type { DocumentContent, DocumentRecord } from "../records.js";
import { BLANK, expiryOf, findDocument, saveDocument, versionsOf } from "../rows.js";
import { KNOWLEDGE_TYPES, kindAt, namedByPath } from "./layout.js";
import type { LedgerRow } from "./ledger.js";
import { mergeText } from "./merge-text.js";
import { frameOf, isoDay, renderDocument, revisionOf } from "./render.js";

const BY_HAND = "edit by hand";

/** A file whose text is not what the ledger knows. */
export interface Edit {
  path: string;
  bytes: Buffer;
  modifiedAt: number;
  known: LedgerRow | undefined;
  /** The document that the store last saw at this path, for when the ledger has been lost. */
  storedName: string | undefined;
  /** Whether another file that still exists stands for the document of this name. */
  isTaken(name: string): boolean;
}

export interface TakenIn {
  document: DocumentRecord;
  /** The file's text with its revision brought up to date, if it lacks nothing else. */
  inStep: string | undefined;
  hasRevision: boolean;
}

/** Why a file was not taken in. It is left as it is, and so is the stored text. */
export interface Rejection {
  line: number;
  problem: string;
}

type Said = Partial<Omit<DocumentContent, "updatedAt" | "expiresAt">> & {
  body: string;
  updated?: string | undefined;
  expires?: string | undefined;
};

/** Which document each file that a person has named or edited stands for. */
export async function namesByFile({ db }: Transaction): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom("documents")
    .select(["file", "name"])
    .where("file", "is not", null)
    .where("state", "=", "active")
    .execute();
  return new Map(rows.map(({ file, name }) => [file as string, name]));
}

/** Merges a file into the store, against the revision that it was written from. */
export async function takeIn(tx: Transaction, edit: Edit): Promise<TakenIn | Rejection> {
  try {
    return await mergeFile(tx, edit);
  } catch (error) {
    if (!(error instanceof FormatError || (error instanceof YardmasterError && error.exitStatus === 2)))
      throw error;
    return {
      line: (error instanceof FormatError && error.line) || 1,
      problem: redactSecrets(`${error.message} ${error.hint}`).text,
    };
  }
}

function textOf({ bytes, path }: Edit): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new FormatError({ file: path }, "It is not UTF-8 text.", "Save it as UTF-8.");
  }
}

function whatItSays({ fields, body }: MemoryFile, path: string): Said {
  const typed = KNOWLEDGE_TYPES.find((type) => type === fields.type) ?? namedByPath(path).type ?? "project";
  return {
    type: kindAt(path) === "knowledge" ? typed : null,
    description: redactSecrets(fields.description ?? "").text,
    tags: checkNames("tag", fields.tags ?? []),
    module: fields.module ? checkName("module", fields.module) : null,
    pinned: fields.pinned ? 1 : 0,
    updated: fields.updated,
    expires: fields.expires,
    body,
  };
}

async function mergeFile(tx: Transaction, edit: Edit): Promise<TakenIn> {
  const { path, known } = edit;
  const text = textOf(edit);
  refuseBinary("file", text);
  checkPath("file name", path);
  if (text.trim() === "") throw new FormatError({ file: path }, "It is empty.", "Write in it, or delete it.");
  const file = readMemoryFile(text, path);
  // The front matter does not count, or the file of a text at the limit could never be edited.
  checkText("text", file.body);
  const theirs = whatItSays({ ...file, body: redactSecrets(file.body).text }, path);

  const kind = kindAt(path);
  const name = known?.name ?? nameFor(file, edit);
  const stored = await findDocument(tx, kind, name);
  const revision = file.fields.revision ?? known?.unmarkedRevision ?? known?.revision;
  const baseRecord = stored && (await versionWith(tx, stored, revision));
  const hasRevision = file.fields.revision !== undefined;
  if (stored?.purgedAt && baseRecord === undefined && (hasRevision || edit.modifiedAt < stored.purgedAt)) {
    throw new FormatError(
      { file: path },
      `It is a copy of ${name} from before that was purged.`,
      "Delete it.",
    );
  }
  const baseFrame = baseRecord && (await frameOf(baseRecord));
  const base =
    baseRecord &&
    baseFrame &&
    whatItSays({ ...readMemoryFile(baseFrame.before, path), body: baseRecord.body }, path);
  const ours = stored?.state === "forgotten" && base === undefined ? undefined : stored;
  const merged = mergeContent(base, ours, theirs, Math.min(Math.round(edit.modifiedAt), tx.now));
  // An unedited copy of what has since been forgotten or archived does not bring it back.
  if (ours !== undefined && ours.state !== "active" && sameValue(base, theirs))
    return { document: ours, inStep: undefined, hasRevision };
  const isFileOf = async (version: DocumentRecord | undefined): Promise<boolean> =>
    version !== undefined && (known?.path ?? path) === path && (await renderDocument(version)) === text;
  const isOurOwn = await isFileOf(ours);
  // A command that is killed after writing a file leaves it out of the ledger, and the store may since have moved on.
  if (ours !== undefined && !isOurOwn && (await isFileOf(baseRecord)))
    return { document: ours, inStep: undefined, hasRevision };

  // An editor that left the front matter alone does not take back what another has since added to it.
  const newerFrame =
    baseRecord !== ours && (baseFrame?.before ?? "") === file.frame.before ? ours?.frame : undefined;
  const isWhole =
    !newerFrame &&
    (["body", "type", "description", "tags", "module", "pinned"] as const).every((field) =>
      sameValue(merged[field], theirs[field]),
    );
  const before = hasRevision ? withRevision(file.frame.before, revisionOf(merged)) : file.frame.before;
  const frame = newerFrame ?? withoutSecrets({ ...file.frame, before });
  const document =
    ours !== undefined && isOurOwn
      ? ours
      : await saveDocument(
          tx,
          BY_HAND,
          { kind, name },
          { ...merged, file: path, frame, verbatim: isWhole ? 1 : 0 },
        );
  return {
    document,
    inStep: isWhole ? before + text.slice(file.frame.before.length) : undefined,
    hasRevision,
  };
}

/** A secret's marker is not always YAML where the secret was. Null if quoting it does not help. */
function withoutSecrets(frame: Frame): Frame | null {
  const { text, count } = redactSecrets(frame.before);
  if (count === 0) return frame;
  const typed = new Set(frame.before.split(/\r?\n/));
  const before = text.replace(/^( *(?:[\w-]+:|-) +)([^"'\s].*)$/gm, (line, key, value) =>
    typed.has(line) ? line : key + JSON.stringify(value),
  );
  try {
    readMemoryFile(before, "");
    return { ...frame, before };
  } catch (error) {
    if (error instanceof FormatError) return null;
    throw error;
  }
}

/** A copy of another entry's file, made as a template, goes by its own file name. */
function nameFor({ fields }: MemoryFile, { path, storedName, isTaken }: Edit): string {
  const { name, stem } = namedByPath(path);
  const free = [storedName, fields.name, name, stem].find((each) => each !== undefined && !isTaken(each));
  return checkName("topic", free ?? path);
}

async function versionWith(
  tx: Transaction,
  document: DocumentRecord,
  revision: string | null | undefined,
): Promise<DocumentRecord | undefined> {
  if (!revision) return undefined;
  if (revisionOf(document) === revision) return document;
  for await (const [version] of versionsOf(tx, document))
    if (revisionOf(version) === revision) return version;
  return undefined;
}

/** Without a base, nothing counts as removed. */
function mergeContent(
  base: Said | undefined,
  stored: DocumentContent | undefined,
  theirs: Said,
  modifiedAt: number,
): DocumentContent {
  const ours = stored ?? { ...BLANK, updatedAt: modifiedAt };
  const isChanged = (field: keyof Said): boolean =>
    !sameValue(theirs[field], (base ?? (BLANK as Partial<Said>))[field]);
  const pick = <Field extends "type" | "description" | "tags" | "module" | "pinned">(
    field: Field,
  ): DocumentContent[Field] => (isChanged(field) ? theirs[field] : ours[field]) as DocumentContent[Field];
  // Where no type is given, `theirs` holds only a default.
  const isDefaultType = base === undefined && theirs.type === "project" && ours.type !== null;
  const body = mergeText(base?.body ?? "", ours.body, theirs.body);
  const redated =
    isChanged("updated") && theirs.updated !== undefined && theirs.updated !== isoDay(ours.updatedAt);
  const content = {
    type: isDefaultType ? ours.type : pick("type"),
    description: pick("description"),
    tags: pick("tags"),
    module: pick("module"),
    pinned: pick("pinned"),
    updatedAt: redated
      ? Date.parse(theirs.updated as string)
      : body === ours.body
        ? ours.updatedAt
        : Math.max(modifiedAt, ours.updatedAt),
    expiresAt: ours.expiresAt,
    body,
  };
  if (!isChanged("expires")) return content;
  const expiresAt =
    theirs.expires === undefined ? null : theirs.expires === "never" ? NEVER : Date.parse(theirs.expires);
  const isUsual =
    expiresAt !== null && isoDay(expiresAt) === isoDay(expiryOf({ ...content, expiresAt: null }));
  return { ...content, expiresAt: isUsual ? null : expiresAt };
}
