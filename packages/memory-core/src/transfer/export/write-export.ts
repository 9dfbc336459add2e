import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { resolve } from "node:path";
import { EVERY_FILE, syncFiles } from "../../documents/working-copy/working-copy.js";
import { systemCode, writeFailure, YardmasterError } from "../../errors.js";
import type { Session } from "../../session.js";
import type { Reader } from "../../store/engine.js";
import { randomWord } from "../../store/ids.js";
import { compare, jsonLine } from "./json-lines.js";
import { END, HEADER, KINDS, type KindName, RECORD_KINDS } from "./kinds.js";
import { isExport } from "./read-export.js";
import { journalPages, pagesOf, pick } from "./rows.js";
import type { ExportReport, ExportSink } from "./types.js";

/** Lines are gathered to this length, as a system call for each is slow. */
const WRITE_LENGTH = 2 ** 16;

export async function exportMemory(session: Session, to: string | ExportSink): Promise<ExportReport> {
  await syncFiles(session, EVERY_FILE);
  let hasBegun = false;
  const write = (sink: ExportSink): Promise<ExportReport> =>
    session.read((reader) => {
      // A read starts again when its connection is lost, but the lines already given cannot be taken back.
      if (hasBegun)
        throw new YardmasterError(
          "STORE_UNREACHABLE",
          "The store was lost partway, so the export is incomplete.",
          "Export again.",
        );
      hasBegun = true;
      return writeLines(reader, sink);
    });
  if (typeof to !== "string") return write(to);
  const file = resolve(session.setting.cwd, to);
  return { ...(await replaceFile(file, write)), file };
}

async function writeLines(reader: Reader, sink: ExportSink): Promise<ExportReport> {
  const report = { file: null, records: 0, journalEntries: 0 };
  const write = async (is: KindName, rows: readonly object[]): Promise<number> => {
    const fields = Object.keys(KINDS[is].schema.shape);
    for (const row of rows) await sink(jsonLine({ is, ...pick(row, fields) }));
    return rows.length;
  };
  await sink(jsonLine(HEADER));
  for (const is of RECORD_KINDS)
    for await (const page of pagesOf(reader, KINDS[is].record)) report.records += await write(is, page);
  await write("workspace", await workspacesInJournal(reader));
  for await (const page of pagesOf(reader, KINDS.synced.record)) await write("synced", page);
  for await (const page of journalPages(reader)) report.journalEntries += await write("entry", page);
  await sink(jsonLine(END));
  return report;
}

/** A workspace that has changed nothing, such as the one that restored a backup, is no part of the memory. */
async function workspacesInJournal({ db }: Reader): Promise<{ id: string }[]> {
  const used = db.selectFrom("journal").select("workspace").distinct();
  const rows = await db.selectFrom("workspaces").selectAll().where("id", "in", used).execute();
  return rows.sort((a, b) => compare(a.id, b.id));
}

/** An earlier backup stays until the new one is whole, and any other file stays for good. */
async function replaceFile<Result>(
  file: string,
  write: (sink: ExportSink) => Promise<Result>,
): Promise<Result> {
  const target = existsSync(file) ? realpathSync.native(file) : file;
  const found = existsSync(target) ? statSync(target) : undefined;
  if (found !== undefined && !(found.isFile() && (found.size === 0 || isExport(target)))) {
    throw new YardmasterError(
      "ALREADY_EXISTS",
      `${file} is there already, and is not an export.`,
      "Name another file.",
    );
  }
  const draft = `${target}.${randomWord(8)}`;
  try {
    const descriptor = openSync(draft, "wx", 0o600);
    let unwritten = "";
    const flush = (): void => {
      appendFileSync(descriptor, unwritten);
      unwritten = "";
    };
    const result = await write((text) => {
      unwritten += text;
      if (unwritten.length >= WRITE_LENGTH) flush();
    })
      .then((written) => {
        flush();
        fsyncSync(descriptor);
        return written;
      })
      .finally(() => closeSync(descriptor));
    renameSync(draft, target);
    return result;
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    if (error instanceof YardmasterError || systemCode(error) === undefined) throw error;
    throw writeFailure(`${file} cannot be written`, error, "Name a file in a folder that you can write to.");
  }
}
