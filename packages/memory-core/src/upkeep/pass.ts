import { relative, sep } from "node:path";
import type { DocumentKind, DocumentRecord } from "../documents/records.js";
import { activeDocuments, reviseDocument, selectDocuments } from "../documents/rows.js";
import { Disk } from "../documents/working-copy/disk.js";
import { pathsFor } from "../documents/working-copy/layout.js";
import { renderDocument } from "../documents/working-copy/render.js";
import { filesOf } from "../documents/working-copy/working-copy.js";
import type { Environment } from "../project/types.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Finding, UpkeepChange } from "./types.js";

/** Records where a file is, so that it returns there. Undo leaves such an entry standing. */
export const NOTE_PATH = "note path";

export type Chore = (pass: Pass) => Promise<void>;

/** The Markdown files of one store's documents. */
export class DocumentFiles {
  private constructor(
    readonly disk: Disk,
    private readonly paths: ReadonlyMap<string, string | null | undefined>,
  ) {}

  static async of(shelf: Session): Promise<DocumentFiles> {
    const keys = await shelf.read(({ db }) =>
      db.selectFrom("documents").select(["kind", "name"]).where("state", "=", "active").execute(),
    );
    const files = await filesOf(shelf, keys);
    const paths = new Map(keys.map(({ kind, name }, index) => [`${kind} ${name}`, files[index]]));
    return new DocumentFiles(diskOf(shelf), paths);
  }

  /** Within the memory folder. */
  pathOf({ kind, name }: DocumentRecord): string | undefined {
    const path = this.paths.get(`${kind} ${name}`);
    return path ? relative(this.disk.root, path).replaceAll(sep, "/") : undefined;
  }
}

export function diskOf({ setting }: Session): Disk {
  return new Disk(setting.location.folder, setting.workspace.path);
}

/** Upkeep's one transaction on one store, and what it has to report. */
export class Pass {
  readonly changes: UpkeepChange[] = [];
  readonly suggestions: Finding[] = [];
  readonly #changeable = new Map<string, boolean>();

  constructor(
    readonly tx: Transaction,
    readonly env: Environment,
    private readonly files: DocumentFiles,
  ) {}

  /** Oldest first. */
  documents(kind: DocumentKind): Promise<DocumentRecord[]> {
    return selectDocuments(activeDocuments(this.tx, kind).orderBy("createdAt").orderBy("name"));
  }

  /** A file that holds more than the store does, such as a secret or an unreadable edit, could not be put back. */
  async mayChange(document: DocumentRecord): Promise<boolean> {
    const { kind, name } = document;
    const known = this.#changeable.get(`${kind} ${name}`);
    if (known !== undefined) return known;
    const path = this.files.pathOf(document);
    const isWhole =
      path === undefined ||
      this.files.disk.read(path)?.bytes?.toString() === (await renderDocument(document));
    this.#changeable.set(`${kind} ${name}`, isWhole);
    if (!isWhole) {
      const detail = `${path} holds text that is not stored, such as a secret or an edit that cannot be read`;
      this.suggestions.push({ kind, id: name, issue: "left-alone", detail });
    }
    return isWhole;
  }

  /** Changes a document and reports it, if it may be changed. */
  async change(
    document: DocumentRecord,
    action: UpkeepChange["action"],
    changes: Partial<DocumentRecord>,
    detail: string,
  ): Promise<void> {
    if (!(await this.mayChange(document))) return;
    const file = this.files.pathOf(document);
    const located =
      file === undefined || file === pathsFor(document).next().value
        ? document
        : await reviseDocument(this.tx, NOTE_PATH, document, { file, verbatim: document.verbatim });
    const changed = await reviseDocument(this.tx, action, located, changes);
    if (changed !== located) this.changes.push({ kind: document.kind, id: document.name, action, detail });
  }
}

export function withArchived(archive: string, ...texts: string[]): string {
  return [archive, ...texts].filter(Boolean).join("\n");
}
