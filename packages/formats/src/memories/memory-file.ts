import type { Bundle, DocumentRecord } from "../bundle.js";
import { frontMatterValues, readMemoryFile } from "../memory/read-memory-file.js";
import { withoutStub } from "../memory/stub.js";
import { listFacts, paragraphs } from "../source-parts.js";
import { leaveOut, type SourceFile, stemOf } from "./files.js";

export const TYPE_PREFIX = /^(project|feedback|user|reference)_/i;

const PLACED_KEYS =
  /^(name|topic|description|type|tags|module|pinned|created|updated|expires|revision|metadata)$/i;

/** Names entries as a memory folder does its own files, so that one read both ways is one entry. */
export class Entries {
  readonly #names = new Set<string>();

  constructor(private readonly bundle: Bundle) {}

  add({ file, text, modifiedAt }: SourceFile, summary?: string): void {
    const { fields, body: whole, frame } = readMemoryFile(text, file);
    const body = withoutStub(whole);
    const stem = stemOf(file);
    if (!(body || fields.description)) {
      leaveOut(this.bundle, file, stem, "nothing has been written in it");
      return;
    }
    const type = TYPE_PREFIX.exec(`${fields.type}_`) ?? TYPE_PREFIX.exec(stem);
    const unplaced = unplacedIn(frontMatterValues(frame, file));
    if (fields.type && !TYPE_PREFIX.test(`${fields.type}_`)) unplaced.push(["type", fields.type]);
    this.put([fields.name, stem.replace(TYPE_PREFIX, "")], {
      file,
      line: 1,
      body: paragraphs(body || fields.description, listFacts(unplaced)),
      description: fields.description || summary,
      type: type?.[1]?.toLowerCase() ?? "project",
      tags: fields.tags?.map((tag) => tag.trim()).filter(Boolean),
      module: fields.module || undefined,
      pinned: fields.pinned,
      expiresAt: fields.expires === "never" ? "never" : timeOf(fields.expires),
      updatedAt: timeOf(fields.updated) ?? modifiedAt,
    });
  }

  /** Under the first of `names` that is free, or else its file's. */
  put(names: readonly (string | undefined)[], entry: Omit<DocumentRecord, "kind" | "name">): void {
    const stem = stemOf(entry.file);
    let name = [...names, stem].find((each) => each && !this.#names.has(each));
    for (let count = 2; name === undefined || this.#names.has(name); count++) name = `${stem}-${count}`;
    this.#names.add(name);
    this.bundle.documents.push({ kind: "knowledge", name, ...entry });
  }
}

function timeOf(day: string | undefined): number | undefined {
  return day === undefined ? undefined : Date.parse(day);
}

function unplacedIn(values: Record<string, unknown>): [string, unknown][] {
  const nested = typeof values.metadata === "object" ? values.metadata : undefined;
  return Object.entries({ ...nested, ...values }).filter(([key, value]) => value && !PLACED_KEYS.test(key));
}
