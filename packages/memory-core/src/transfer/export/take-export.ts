import type { DocumentRecord } from "../../documents/records.js";
import { EVERY_FILE, NO_FILE, syncFiles } from "../../documents/working-copy/working-copy.js";
import type { Session } from "../../session.js";
import { type Fields, journalHead } from "../../store/journal.js";
import { encode, recordId } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import { findWorkspace } from "../../store/workspaces.js";
import { compareWith } from "./comparison.js";
import { KINDS, type KindName, RECORD_KINDS, recordKindFor } from "./kinds.js";
import { Merge } from "./merge.js";
import { mergeDocuments, obeyPurges } from "./merge-documents.js";
import { mergeRecords } from "./merge-records.js";
import { mergeTasks } from "./merge-tasks.js";
import type { Export } from "./read-export.js";

export type Taken = Pick<Merge, "added" | "changed" | "skipped" | "unchanged" | "isRestore">;

/** Restores an export into an empty memory, or merges it into one that has content. */
export async function takeExport(session: Session, source: Export, dryRun: boolean): Promise<Taken> {
  // Files and search follow the journal, so one that lacks a record's entries is no use to them.
  const isWhole =
    source.unreadable.length === 0 &&
    RECORD_KINDS.every((is) =>
      rowsOf<Fields>(source, is).every((row) => {
        const kind = recordKindFor(is, row);
        return source.journal.tellsOf(kind.name, recordId(kind, row));
      }),
    );

  await session.open({ toWrite: true });
  const { workspace } = session.setting;
  const [head, known] = await session.read(
    async (reader) => [await journalHead(reader), await findWorkspace(reader, workspace)] as const,
  );
  // The files beside an empty store are most likely this export's own, left from a move between engines.
  if (head > 0) await syncFiles(session, EVERY_FILE);
  if (!dryRun) await obeyPurges(session, rowsOf<DocumentRecord>(source, "document"));

  // A session of its own, because a restore may change the id of the workspace, which a session remembers.
  const taken = await session.from(workspace).write(
    async (tx): Promise<Taken> => {
      const merge = new Merge(tx, source, await compareWith(tx, source), isWhole && tx.head === 0);
      if (merge.isRestore) await restoreHistory(tx, source, known === undefined);
      await mergeRecords(merge, await mergeTasks(merge));
      await mergeDocuments(merge);
      const { added, changed, skipped, unchanged, isRestore } = merge;
      return { added, changed, skipped, unchanged, isRestore };
    },
    { dryRun },
  );
  if (!dryRun) await syncFiles(session, NO_FILE);
  return taken;
}

function rowsOf<Row>(source: Export, is: KindName): Row[] {
  return Array.from(source.lines[is].values(), ({ row }) => row as Row);
}

/** @param isNewcomer whether this very transaction gave the caller's workspace its id */
async function restoreHistory(tx: Transaction, source: Export, isNewcomer: boolean): Promise<void> {
  for (const entries of source.journal.pages())
    await tx.restoreJournal(
      entries.map((entry) => ({
        ...entry,
        before: entry.before && JSON.stringify(entry.before),
        after: entry.after && JSON.stringify(entry.after),
      })),
    );
  await tx.insertBookkeeping(
    "synced",
    rowsOf<object>(source, "synced").map((row) => encode(KINDS.synced.record, row)),
  );

  const present = await tx.db.selectFrom("workspaces").selectAll().execute();
  const workspaces = rowsOf<{ id: string; path: string }>(source, "workspace").filter(
    ({ id }) => !present.some((row) => row.id === id),
  );
  await tx.insertBookkeeping("workspaces", workspaces);
  // Where the export came from this same path, its checkpoints and claims stay this workspace's own.
  const here = present.find(({ id }) => id === tx.workspace);
  const former = workspaces.find(({ path }) => path === here?.path);
  if (!isNewcomer || former === undefined) return;
  await tx.db.deleteFrom("workspaces").where("id", "=", tx.workspace).execute();
  await tx.db
    .updateTable("workspaces")
    .set({ machine: here?.machine ?? null })
    .where("id", "=", former.id)
    .execute();
  await tx.db
    .updateTable("agents")
    .set({ workspace: former.id })
    .where("workspace", "=", tx.workspace)
    .execute();
}
