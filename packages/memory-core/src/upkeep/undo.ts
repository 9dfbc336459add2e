import { planDocumentRollback } from "../checkpoints/rollback/documents.js";
import { planRecordRollback } from "../checkpoints/rollback/records.js";
import type { Rewind, RollbackPlan } from "../checkpoints/rollback/rewind.js";
import type { MemoryRollback } from "../checkpoints/types.js";
import { DOCUMENT_KINDS } from "../documents/records.js";
import { EVERY_FILE, NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { isoTime } from "../input/time.js";
import { shelvesOf, syncShelves } from "../knowledge/shelves.js";
import { RESERVATION } from "../reservations/records.js";
import type { Session } from "../session.js";
import { findMessage } from "../share/messages.js";
import { MESSAGE } from "../share/records.js";
import { decode } from "../store/record-kind.js";
import type { Transaction } from "../store/transaction.js";
import { findTask } from "../tasks/lookup.js";
import { TASK } from "../tasks/records.js";
import { NOTE_PATH } from "./pass.js";
import { STEP, type StepRecord } from "./records.js";
import { removeStaleMarks } from "./stale-marks.js";
import type { UndoneUpkeep, UpkeepOptions } from "./types.js";

/** Takes back the latest step that still stands, but for the records that have been changed since. */
export async function undoUpkeep(
  session: Session,
  { dryRun = false }: UpkeepOptions = {},
): Promise<UndoneUpkeep> {
  await syncShelves(session, EVERY_FILE);
  const latest = await session.read(({ db }) =>
    db
      .selectFrom("upkeep")
      .selectAll()
      .where("undoneIn", "is", null)
      .orderBy("operation", "desc")
      .limit(1)
      .executeTakeFirst(),
  );
  if (latest === undefined)
    throw new YardmasterError(
      "NOT_FOUND",
      "There is no upkeep to undo.",
      "`agent-checkpoint undo` takes back a restore.",
    );

  const outcomes: MemoryRollback[] = [];
  // The project's store comes last, so an undo that is cut off can be run again.
  for (const shelf of shelvesOf(session).reverse()) {
    const { marked } = await shelf.write(
      async (tx) => {
        const standing = tx.db.selectFrom("upkeep").selectAll().where("undoneIn", "is", null);
        const row = await standing.where("id", "=", latest.id).executeTakeFirst();
        const step = row && decode(STEP, row);
        if (step !== undefined) outcomes.unshift(await reverse(tx, step));
        return { marked: step?.marked ?? [] };
      },
      { dryRun },
    );
    if (dryRun) continue;
    await syncFiles(shelf, NO_FILE);
    removeStaleMarks(shelf, marked);
  }
  return {
    verb: latest.verb,
    at: isoTime(latest.createdAt),
    agent: latest.agent,
    reversed: outcomes.flatMap(({ reversed }) => reversed),
    kept: outcomes.flatMap(({ kept }) => kept),
    dryRun,
  };
}

async function reverse(tx: Transaction, step: StepRecord): Promise<MemoryRollback> {
  const undoneIn = tx.head + 1;
  const plans = await plansFor(tx, await rewindOf(tx, step));
  for (const plan of plans) await plan.apply(tx);
  await tx.update(STEP, "undo", step, { undoneIn });

  const entries = await tx.db
    .selectFrom("journal")
    .select(["kind", "record"])
    .where("seq", ">=", step.operation)
    .where("operation", "=", step.operation)
    .execute();
  const touched = new Set(entries.map(({ kind, record }) => `${kind} ${record}`));
  return {
    reversed: plans.flatMap(({ outcome }) => outcome.reversed),
    kept: plans
      .flatMap(({ outcome }) => outcome.kept)
      .filter(({ kind, id }) => touched.has(`${kind} ${id}`))
      .map((record) => ({ ...record, reason: "it has been changed since" })),
  };
}

/** A later step and its undoing cancel out, so neither counts as a change since. */
async function rewindOf(tx: Transaction, { operation }: StepRecord): Promise<Rewind> {
  const undone = await tx.db
    .selectFrom("upkeep")
    .select(["operation", "undoneIn"])
    .where("operation", ">", operation)
    .where("undoneIn", "is not", null)
    .execute();
  const operations = new Set([operation, ...undone.flatMap((later) => [later.operation, later.undoneIn])]);
  return {
    position: operation - 1,
    actor: { caller: tx.caller, workspace: tx.workspace, env: {} },
    action: "undo",
    covers: (entry) => operations.has(entry.operation) && entry.action !== NOTE_PATH,
  };
}

/** Archiving a task leaves the graph alone, so here a task is a record like any other. */
async function plansFor(tx: Transaction, rewind: Rewind): Promise<RollbackPlan[]> {
  const plans = [
    await planRecordRollback(tx, rewind, TASK, findTask),
    await planRecordRollback(tx, rewind, MESSAGE, findMessage),
    await planRecordRollback(tx, rewind, RESERVATION, ({ db }, id) =>
      db.selectFrom("reservations").selectAll().where("id", "=", id).executeTakeFirst(),
    ),
  ];
  for (const kind of DOCUMENT_KINDS) plans.push(await planDocumentRollback(tx, rewind, kind));
  return plans;
}
