import { join } from "node:path";
import { isWriteFailure, YardmasterError } from "../../errors.js";
import { localFolder } from "../../project/memory-folder.js";
import type { Session } from "../../session.js";
import { journalHead } from "../../store/journal.js";
import { LocalDatabase } from "../../store/local-database.js";
import type { DocumentKind } from "../records.js";
import type { FileProblem } from "../types.js";
import { Disk } from "./disk.js";
import { KINDS_WITH_FILES } from "./layout.js";
import { LEDGER_SCHEMA, Ledger } from "./ledger.js";
import { writeMemoryIndex } from "./memory-index.js";
import { type DocumentKey, Reconciliation } from "./reconcile.js";
import { Scanner } from "./scanner.js";

/** Which files a command is about to rely on: one document's, those of some kinds, or none. */
export type Reading = DocumentKey | { kinds: readonly DocumentKind[] };

export const EVERY_FILE: Reading = { kinds: KINDS_WITH_FILES };
export const NO_FILE: Reading = { kinds: [] };

/** The ledger's position is saved after this many entries even if none was a document's. */
const MOST_ENTRIES_SKIMMED = 5000;

interface Work {
  paths: string[];
  changed: DocumentKey[];
  head: number;
  isNeeded: boolean;
}

/** The Markdown files that follow the store, and that people and agents may edit. */
class WorkingCopy {
  readonly database: LocalDatabase;
  readonly disk: Disk;
  readonly scanner: Scanner;

  constructor({ setting }: Session) {
    this.database = new LocalDatabase(join(localFolder(setting.location.folder), "files.db"), LEDGER_SCHEMA);
    this.disk = new Disk(setting.location.folder, setting.workspace.path);
    this.scanner = new Scanner(this.disk);
  }

  close(): Promise<void> {
    this.scanner.close();
    return this.database.close();
  }
}

async function workingCopyOf(session: Session): Promise<WorkingCopy> {
  await session.open({ toWrite: false });
  return session.service(WorkingCopy);
}

/**
 * Takes in edits to the files that are about to be read, and writes the files of all that has changed in the
 * store. Returns the files that could not be taken in or written. With nothing to do, it waits for no one.
 */
export function syncFiles(session: Session, reading: Reading): Promise<FileProblem[]> {
  return bringIntoStep(session, reading).catch((error: unknown) => {
    // With no file to read, a change has just been committed. If its command failed now, it would be made twice.
    if (reading !== NO_FILE || !(error instanceof YardmasterError)) throw error;
    return [unwritten(session, error)];
  });
}

function unwritten({ setting }: Session, cause: YardmasterError): FileProblem {
  const message = `The Markdown files are behind the store, and a later command will write them. ${cause.message}`;
  return { file: setting.location.folder, line: 1, id: null, message, unwritten: true };
}

async function bringIntoStep(session: Session, reading: Reading): Promise<FileProblem[]> {
  const { database, disk, scanner } = await workingCopyOf(session);
  await scanner.catchUp();
  const problemsIn = (ledger: Ledger): FileProblem[] =>
    ledger.problems().map(({ path, name, line, problem }) => ({
      file: join(disk.root, path),
      line: line ?? 1,
      id: name,
      message: problem ?? "",
    }));

  const found = await database.read(async (connection) => {
    const ledger = new Ledger(connection);
    return {
      ...(await workFor(session, ledger, disk, suspectsIn(ledger, disk, scanner, reading))),
      problems: problemsIn(ledger),
    };
  });
  if (!found.isNeeded) return found.problems;

  return database.write(async (connection) => {
    const ledger = new Ledger(connection);
    // A ledger that is new knows none of the files that are there.
    if (ledger.position === 0) scanner.close();
    const paths = ledger.position === 0 ? suspectsIn(ledger, disk, scanner, EVERY_FILE) : found.paths;
    const work = await workFor(session, ledger, disk, paths);
    const pass = new Reconciliation(session, disk, ledger);
    if (work.isNeeded) await pass.run(work.paths, work.changed);
    if (work.paths.length + work.changed.length > 0)
      await pass.mayFail(() => writeMemoryIndex(session, ledger, disk));
    if (pass.writeFailure) return [...problemsIn(ledger), unwritten(session, pass.writeFailure)];
    ledger.position = work.head;
    return problemsIn(ledger);
  });
}

function suspectsIn(ledger: Ledger, disk: Disk, scanner: Scanner, reading: Reading): string[] {
  if ("kinds" in reading) return reading.kinds.flatMap((kind) => scanner.changedFiles(ledger, kind));
  const known = ledger.of(reading.kind, reading.name);
  if (known === undefined) return scanner.addedFiles(ledger, reading.kind);
  const file = disk.read(known.path);
  // It may have been renamed.
  if (file === undefined) return scanner.changedFiles(ledger, reading.kind);
  return file.digest === known.digest && file.signature === known.signature ? [] : [known.path];
}

function workFor(session: Session, ledger: Ledger, disk: Disk, paths: string[]): Promise<Work> {
  const hasLateWrite = ledger.replaced().some(({ spare, signature }) => disk.signature(spare) !== signature);
  return session.read(async (reader) => {
    const head = await journalHead(reader);
    // A ledger that is ahead of the store dates from before a backup was put back.
    const position = ledger.position > head ? 0 : ledger.position;
    const entries = reader.db
      .selectFrom("journal")
      .where("seq", ">", position)
      .where("kind", "in", KINDS_WITH_FILES);
    const changed =
      position === head ? [] : await entries.select(["kind", "record as name"]).distinct().execute();
    const isNeeded =
      paths.length + changed.length > 0 || hasLateWrite || head - position > MOST_ENTRIES_SKIMMED;
    return { paths, changed: changed as DocumentKey[], head, isNeeded };
  });
}

/**
 * For a store that is being rebuilt as far as `head`. Says whether the files may hold later changes. If so they are
 * merged into it afresh, where they would otherwise pass for known, and be overwritten with its older text.
 */
export function doubtFiles(
  session: Session,
  { head, isWhole }: { head: number; isWhole: boolean },
): Promise<boolean> {
  return session.service(WorkingCopy).database.write(async (connection) => {
    const ledger = new Ledger(connection);
    const mayBeAhead = !isWhole || ledger.position > head;
    if (mayBeAhead) ledger.startAfresh();
    return mayBeAhead;
  });
}

/** Brings `MEMORY.md` up to date, whose stale marks change with time alone. */
export async function refreshMemoryIndex(session: Session): Promise<void> {
  const { database, disk } = await workingCopyOf(session);
  try {
    await database.write((connection) => writeMemoryIndex(session, new Ledger(connection), disk));
  } catch (error) {
    // The marks are not worth failing a read for.
    if (!isWriteFailure(error)) throw error;
  }
}

/** Deletes a purged document's file even if it cannot be parsed, and every spare copy of any file. */
export async function eraseFile(session: Session, { kind, name }: DocumentKey): Promise<void> {
  const { database, disk } = await workingCopyOf(session);
  await database.write(async (connection) => {
    const ledger = new Ledger(connection);
    const path = ledger.of(kind, name)?.path;
    if (path !== undefined) {
      disk.remove(path);
      ledger.drop(path);
    }
    await writeMemoryIndex(session, ledger, disk);
    for (const { spare } of ledger.replaced()) ledger.dropReplaced(spare);
    disk.clearDrafts();
  });
}

/** The absolute path of each document's file, where it has one. */
export async function filesOf(session: Session, keys: readonly DocumentKey[]): Promise<(string | null)[]> {
  const { database, disk } = await workingCopyOf(session);
  return database.read(async (connection) => {
    const paths = keys.map(({ kind, name }) => new Ledger(connection).of(kind, name)?.path);
    return paths.map((path) => (path === undefined ? null : join(disk.root, path)));
  });
}
