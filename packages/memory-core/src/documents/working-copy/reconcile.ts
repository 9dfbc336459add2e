import { dirname } from "node:path/posix";
import { isWriteFailure, type YardmasterError } from "../../errors.js";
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

interface ChangedFile {
  path: string;
  file: FileOnDisk;
  /** Written to a file that we had already replaced. */
  isLate: boolean;
}

const SPARE_LIFE_MS = 10 * SECOND;
const MOST_SPARES = 32;
/** Editors write in blocks, so a fresh file of such a size may be only the start of one. */
const BLOCK_BYTES = 4096;
const SETTLING_MS = 250;
const MOST_ROUNDS = 5;

/** One pass that brings files and store into step. Only one process at a time makes one. */
export class Reconciliation {
  /** Why a file is behind the store. It holds up neither the other files nor the command. */
  writeFailure: YardmasterError | undefined;
  readonly #due = new Map<string, DocumentKey>();
  /** A person's own text with only its revision changed, which keeps what the store would not: their secrets. */
  readonly #restamped = new Map<string, { version: number; text: string }>();
  readonly #changedMeanwhile: string[] = [];
  readonly #takenIn = new Set<string>();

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
      // A file that is still being edited is left to the next command: chasing it would keep every writer waiting.
      suspects = this.#changedMeanwhile.splice(0).filter((path) => !this.#takenIn.has(path));
    }
  }

  #markDue({ kind, name }: Pick<LedgerRow, "kind" | "name">): void {
    if (name !== null) this.#due.set(`${kind} ${name}`, { kind, name });
  }

  async #takeIn(paths: readonly string[]): Promise<void> {
    const { ledger, disk } = this;
    const edits: ChangedFile[] = [];
    const spares = ledger.replaced();
    for (const [index, replaced] of spares.entries()) {
      const { spare, path, signature, digest, at } = replaced;
      const isSpent =
        Math.abs(this.session.setting.clock() - at) > SPARE_LIFE_MS || index < spares.length - MOST_SPARES;
      // Before one is deleted, its bytes are compared whatever its signature says.
      if (!isSpent && disk.signature(spare) === signature) continue;
      const file = await this.#readSettled(spare, digest);
      if (file !== undefined && file.digest !== digest) {
        // Its writer may not have finished, so it is kept on.
        ledger.putReplaced({ ...replaced, signature: file.signature, digest: file.digest });
        edits.push({ path, file, isLate: true });
      } else if (file === undefined || isSpent) {
        disk.remove(spare);
        ledger.dropReplaced(spare);
      } else ledger.putReplaced({ ...replaced, signature: file.signature });
    }

    const goneByDigest = new Map<string, LedgerRow>();
    for (const path of paths) {
      const known = ledger.at(path);
      const file = await this.#readSettled(path, known?.digest);
      if (known !== undefined) this.#markDue(known);
      if (file === undefined) {
        if (known?.name === null) ledger.drop(path);
        else if (known !== undefined) goneByDigest.set(known.digest, known);
      } else if (known?.digest !== file.digest) edits.push({ path, file, isLate: false });
      else if (known.signature !== file.signature) ledger.put({ ...known, signature: file.signature });
    }
    if (edits.length > 0) await this.#store(edits, goneByDigest);
  }

  async #readSettled(path: string, knownDigest: string | undefined): Promise<FileOnDisk | undefined> {
    const file = this.disk.read(path);
    if (file?.bytes === undefined || file.digest === knownDigest) return file;
    const isFresh = Math.abs(this.session.setting.clock() - file.modifiedAt) < SETTLING_MS;
    if (!isFresh || file.bytes.length % BLOCK_BYTES !== 0) return file;
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    return this.#readSettled(path, file.digest);
  }

  /** @param goneByDigest the files that have vanished, any of which may only have been renamed */
  async #store(edits: readonly ChangedFile[], goneByDigest: ReadonlyMap<string, LedgerRow>): Promise<void> {
    const { ledger, disk } = this;
    const { takeIn, namesByFile } = await import("./take-in.js");
    const rewindLedger = ledger.savepoint();
    await this.session.write(
      async (tx) => {
        // A write that starts again must not merge against revisions that were never stored.
        rewindLedger();
        let storedNames: Map<string, string> | undefined;
        for (const { path, file, isLate } of edits) {
          const isTaken = (name: string): boolean => {
            const holder = ledger.of(kindAt(path), name);
            return holder !== undefined && disk.signature(holder.path) !== undefined;
          };
          const renamed = goneByDigest.get(file.digest);
          const known = ledger.at(path) ?? (renamed?.name && !isTaken(renamed.name) ? renamed : undefined);
          if (!known?.name) storedNames ??= await namesByFile(tx);
          const { bytes, modifiedAt, problem = "" } = file;
          const outcome = bytes
            ? await takeIn(tx, {
                path,
                bytes,
                modifiedAt,
                known,
                storedName: storedNames?.get(path),
                isTaken,
              })
            : { line: 1, problem };
          if ("document" in outcome) this.#markDue(outcome.document);
          if (!isLate) this.#record(path, file, outcome);
        }
        return {};
      },
      { byHand: true },
    );
  }

  #record(path: string, { signature, digest }: FileOnDisk, outcome: TakenIn | Rejection): void {
    this.#takenIn.add(path);
    this.#restamped.delete(path);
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
    for (const key of keys) await this.mayFail(() => this.#writeOne(key));
  }

  async mayFail(write: () => Promise<void>): Promise<void> {
    try {
      await write();
    } catch (error) {
      if (!isWriteFailure(error)) throw error;
      this.writeFailure ??= error;
    }
  }

  async #writeOne({ kind, name }: DocumentKey): Promise<void> {
    const document = await this.session.read((reader) => findDocument(reader, kind, name));
    const known = this.ledger.of(kind, name);
    const file = known && this.disk.read(known.path);
    const isWanted = document?.state === "active";
    if (known === undefined || file === undefined) {
      if (known !== undefined) this.ledger.drop(known.path);
      if (!isWanted) return;
      await this.#create(document, known?.path).catch((error: unknown) => {
        // The next scan must still find the file missing.
        if (known !== undefined) this.ledger.put(known);
        throw error;
      });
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

  async #create(document: DocumentRecord, formerPath: string | undefined): Promise<void> {
    const text = await renderDocument(document);
    for (const path of pathsFor({ ...document, file: formerPath ?? document.file })) {
      if (this.ledger.at(path) !== undefined) continue;
      if (this.disk.create(path, text)) return this.#wrote(path, text, document, null);
      if (!this.disk.hasFolder(dirname(path))) return;
      // A file whose name differs only in letter case was in the way.
      if (this.disk.signature(path) === undefined) continue;
      // Someone else's file is there, and may be this very document's.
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
    const { spare, isPlaced } = replaced;
    const signature = this.#signatureIf(spare, file.digest);
    this.ledger.putReplaced({
      spare,
      path,
      signature,
      digest: file.digest,
      at: this.session.setting.clock(),
    });
    if (document === undefined || text === undefined) this.ledger.drop(path);
    else if (isPlaced) this.#wrote(path, text, document, known.unmarkedRevision);
    else {
      // An append that found no file holds only its own text, which must not count as removing the rest.
      this.ledger.put({ ...known, revision: null, unmarkedRevision: null });
      this.#changedMeanwhile.push(path);
    }
  }

  /** If someone has been quick to change the file, a signature that matches nothing makes the next scan look. */
  #signatureIf(path: string, digest: string): number {
    const file = this.disk.read(path);
    return file?.digest === digest ? file.signature : 0;
  }

  #wrote(path: string, text: string, document: DocumentRecord, unmarkedRevision: string | null): void {
    const { kind, name, version } = document;
    const digest = shortHash(text);
    const signature = this.#signatureIf(path, digest);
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
