import { SECOND } from "../../input/time.js";
import type { Session } from "../../session.js";
import { shortHash } from "../../store/ids.js";
import type { DocumentKind, DocumentRecord } from "../records.js";
import { findDocument } from "../rows.js";
import type { Disk, FileOnDisk } from "./disk.js";
import { kindAt, pathsFor } from "./layout.js";
import type { Ledger, LedgerRow } from "./ledger.js";
import { renderDocument, revisionOf } from "./render.js";
import type { Rejection, TakenIn } from "./take-in.js";

export interface DocumentKey {
  kind: DocumentKind;
  name: string;
}

const SPARE_LIFE_MS = 10 * SECOND;
const MOST_SPARES = 32;
/** Editors write in blocks, so a fresh file of such a size may be only the start of one. */
const BLOCK_BYTES = 4096;
const MOST_ROUNDS = 5;

/** One pass that brings files and store into step. Only one process at a time makes one. */
export class Reconciliation {
  readonly #due = new Map<string, DocumentKey>();
  /** A person's own text with only its revision changed, which keeps what the store would not: their secrets. */
  readonly #restamped = new Map<string, { version: number; text: string }>();
  #changedMeanwhile: string[] = [];

  constructor(
    private readonly session: Session,
    private readonly disk: Disk,
    private readonly ledger: Ledger,
  ) {}

  /** @param paths files that may have been edited @param changed documents that may have new versions */
  async run(paths: readonly string[], changed: readonly DocumentKey[]): Promise<void> {
    for (const key of changed) this.#markDue(key);
    let suspects = [
      ...new Set([...paths, ...changed.flatMap(({ kind, name }) => this.ledger.of(kind, name)?.path ?? [])]),
    ];
    for (let round = 0; round < MOST_ROUNDS && (round === 0 || suspects.length > 0); round++) {
      await this.#takeIn(suspects);
      await this.#writeOut();
      [suspects, this.#changedMeanwhile] = [this.#changedMeanwhile, []];
    }
  }

  #markDue({ kind, name }: Pick<LedgerRow, "kind" | "name">): void {
    if (name !== null) this.#due.set(`${kind} ${name}`, { kind, name });
  }

  async #takeIn(paths: readonly string[]): Promise<void> {
    const { ledger, disk } = this;
    const spares = ledger.replaced();
    const lateWrites = spares.flatMap(({ spare, path, digest }) => {
      const file = disk.read(spare);
      return file?.bytes?.length && file.digest !== digest ? [{ path, file, isLate: true }] : [];
    });
    const edits = [...lateWrites, ...paths.flatMap((path) => this.#editAt(path) ?? [])];

    if (edits.length > 0) {
      const { takeIn } = await import("./take-in.js");
      await this.session.write(
        async (tx) => {
          for (const { path, file, isLate } of edits) {
            const isTaken = (name: string): boolean =>
              disk.signature(ledger.of(kindAt(path), name)?.path ?? "\n") !== undefined;
            const { bytes, modifiedAt, problem = "" } = file;
            const outcome = bytes
              ? await takeIn(tx, { path, bytes, modifiedAt, known: ledger.at(path), isTaken })
              : { line: 1, problem };
            if ("document" in outcome) this.#markDue(outcome.document);
            if (!isLate) this.#record(path, file, outcome);
          }
          return {};
        },
        { byHand: true },
      );
    }
    const now = this.session.setting.clock();
    for (const [index, { spare, path, at }] of spares.entries()) {
      const isSpent = lateWrites.some((late) => late.path === path) || Math.abs(now - at) > SPARE_LIFE_MS;
      if (!isSpent && index >= spares.length - MOST_SPARES) continue;
      disk.remove(spare);
      ledger.dropReplaced(spare);
    }
  }

  #editAt(path: string): { path: string; file: FileOnDisk; isLate: boolean } | undefined {
    const known = this.ledger.at(path);
    const file = this.disk.read(path);
    if (known !== undefined) this.#markDue(known);
    if (file === undefined) {
      if (known?.name === null) this.ledger.drop(path);
      return undefined;
    }
    if (known?.digest === file.digest) {
      if (known.signature !== file.signature) this.ledger.put({ ...known, signature: file.signature });
      return undefined;
    }
    const isFresh = Math.abs(this.session.setting.clock() - file.modifiedAt) < SECOND;
    const mayBeHalfWritten = isFresh && file.bytes !== undefined && file.bytes.length % BLOCK_BYTES === 0;
    return mayBeHalfWritten ? undefined : { path, file, isLate: false };
  }

  #record(path: string, { signature, digest }: FileOnDisk, outcome: TakenIn | Rejection): void {
    const blank = {
      path,
      kind: kindAt(path),
      name: null,
      version: null,
      revision: null,
      unmarkedRevision: null,
    };
    const known = { ...(this.ledger.at(path) ?? blank), signature, digest };
    if (!("document" in outcome)) {
      this.ledger.put({ ...known, ...outcome });
      return;
    }
    const { document, inStep, hasRevision } = outcome;
    const former = this.ledger.of(document.kind, document.name);
    // The file was renamed.
    if (former !== undefined) this.ledger.drop(former.path);
    const isAsSaved = inStep !== undefined && shortHash(inStep) === digest;
    const revision = revisionOf(document);
    const unmarkedRevision = hasRevision || inStep === undefined ? known.unmarkedRevision : revision;
    this.ledger.put({
      ...known,
      name: document.name,
      version: isAsSaved ? document.version : null,
      revision,
      unmarkedRevision,
      line: null,
      problem: null,
    });
    if (inStep !== undefined) this.#restamped.set(path, { version: document.version, text: inStep });
  }

  async #writeOut(): Promise<void> {
    const keys = [...this.#due.values()];
    this.#due.clear();
    for (const { kind, name } of keys) {
      const document = await this.session.read((reader) => findDocument(reader, kind, name));
      const known = this.ledger.of(kind, name);
      const file = known && this.disk.read(known.path);
      const isWanted = document?.state === "active";
      if (known === undefined || file === undefined) {
        if (known !== undefined) this.ledger.drop(known.path);
        if (isWanted) await this.#create(document, known?.path);
      } else if (file.digest !== known.digest) {
        this.#changedMeanwhile.push(known.path);
      } else if (
        known.problem === null &&
        document !== undefined &&
        (known.version !== document.version || !isWanted)
      ) {
        await this.#replace(known, file, isWanted ? document : undefined);
      } else if (document === undefined) {
        // The ledger is from another store, so this file is news to this one.
        this.ledger.drop(known.path);
        this.#changedMeanwhile.push(known.path);
      }
    }
  }

  async #create(document: DocumentRecord, formerPath: string | undefined): Promise<void> {
    const text = await renderDocument(document);
    for (const path of pathsFor({ ...document, file: formerPath ?? document.file })) {
      if (this.ledger.at(path) !== undefined) continue;
      if (this.disk.create(path, text)) return this.#wrote(path, text, document, null);
      // Someone else's file is there, and may be this very document's.
      if (this.disk.signature(path) === undefined) return;
      this.#changedMeanwhile.push(path);
      return this.#markDue(document);
    }
  }

  async #replace(known: LedgerRow, file: FileOnDisk, document: DocumentRecord | undefined): Promise<void> {
    const { path } = known;
    const restamped = this.#restamped.get(path);
    const text =
      document && (restamped?.version === document.version ? restamped.text : await renderDocument(document));
    const replaced = this.disk.replace(path, file, text);
    if (replaced === undefined) {
      this.#changedMeanwhile.push(path);
      return;
    }
    if (replaced.spare)
      this.ledger.addReplaced({
        spare: replaced.spare,
        path,
        digest: file.digest,
        at: this.session.setting.clock(),
      });
    if (document === undefined || text === undefined) this.ledger.drop(path);
    else this.#wrote(path, text, document, known.unmarkedRevision);
  }

  #wrote(path: string, text: string, document: DocumentRecord, unmarkedRevision: string | null): void {
    const { kind, name, version } = document;
    const digest = shortHash(text);
    const written = this.disk.read(path);
    // A signature that matches nothing makes the next scan look, if someone has been quicker than that.
    const signature = written?.digest === digest ? written.signature : 0;
    this.ledger.put({
      path,
      kind,
      name,
      signature,
      digest,
      version,
      revision: revisionOf(document),
      unmarkedRevision,
      line: null,
      problem: null,
    });
  }
}
