import { type DocumentRecord, recordKindOf } from "../../documents/records.js";
import { BLANK, reviseDocument } from "../../documents/rows.js";
import { YardmasterError } from "../../errors.js";
import type { Fields } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import { newTask } from "../../tasks/fields.js";
import { GraphEdit } from "../../tasks/graph/graph-edit.js";
import type { Outline } from "../../tasks/graph/settle.js";
import { hasLiveClaim } from "../../tasks/readiness.js";
import type { Dependency, TaskRecord, TaskRow } from "../../tasks/records.js";
import { KINDS } from "../export/kinds.js";
import { pick } from "../export/rows.js";
import { NO_LOCAL_OUTCOME, TASK_PARTS, unclaimed } from "../export/task-parts.js";
import { type Fact, type Facts, REMOVED } from "./facts.js";
import { rowsOf } from "./stored-rows.js";
import { fieldsOf } from "./sync-file.js";
import type { SyncReport } from "./types.js";

const SYNC = "sync";

/** What the file says of a task that is new here. */
type Arrival = Outline & Partial<TaskRecord>;

type Outcome = Pick<SyncReport, "received" | "settled">;

/** Makes the store say what the facts do. They already keep the graph's rules. */
export async function applyFacts(tx: Transaction, facts: Facts): Promise<Outcome> {
  const outcome: Outcome = { received: 0, settled: [] };
  const edit = new GraphEdit(tx, SYNC);
  const rows = await rowsOf(tx, [...facts.values()]);
  const fresh: Arrival[] = [];
  const gone: TaskRow[] = [];
  const edges: Dependency[] = [];
  for (const [id, fact] of facts) {
    const stored = rows.get(id);
    const isRemoved = fact.row[REMOVED] === true;
    if (isRemoved && stored === undefined) continue;
    const fields = pick(fact.row, fieldsOf(fact.is));
    const report = (reason: string): unknown => outcome.settled.push({ id, reason });
    const head = tx.head;
    if (fact.is === "task") {
      const task = stored as TaskRow | undefined;
      if (task === undefined)
        fresh.push(Object.assign(fields, { updatedAt: Math.max(...Object.values(fact.at)) }) as Arrival);
      else if (isRemoved) gone.push(task);
      else await updateTask(edit, task, fields, report);
      if (task !== undefined && hasLiveClaim(task, tx.now) && fact.row.status !== "open")
        report(`the claim of ${task.holder} ended, as the task is ${fact.row.status ?? "removed"} elsewhere`);
    } else if (fact.is === "dependency") {
      if (isRemoved) await edit.unlink([fields as unknown as Dependency]);
      else if (stored === undefined) edges.push(fields as unknown as Dependency);
    } else if (fact.is === "document")
      await storeDocument(tx, stored as DocumentRecord | undefined, fact, fields);
    else if (stored === undefined) await tx.insert(KINDS[fact.is].record, SYNC, fields);
    else if (isRemoved) await tx.remove(KINDS[fact.is].record, SYNC, stored);
    else await tx.update(KINDS[fact.is].record, SYNC, stored, fields);
    if (tx.head > head) outcome.received++;
  }
  for (const task of gone) await edit.remove(task);
  const freshIds = new Set(fresh.map(({ id }) => id));
  const ofFresh = edges.filter(({ task }) => freshIds.has(task));
  await edit.addGraph(fresh, ofFresh, (task) => newTask(tx, task.id, task));
  await edit.link(edges.filter(({ task }) => !freshIds.has(task)));
  await edit.finish({ linksChecked: true });
  outcome.received += gone.length + fresh.length + edges.length;
  return outcome;
}

async function updateTask(
  edit: GraphEdit,
  task: TaskRow,
  fields: Fields,
  report: (reason: string) => void,
): Promise<void> {
  const isSameOutcome = sameValue(
    pick(unclaimed(task), TASK_PARTS.outcome),
    pick(fields, TASK_PARTS.outcome),
  );
  const keepsClaim = task.status === "claimed" && fields.status === "open";
  const changes = keepsClaim
    ? { ...fields, status: task.status }
    : { ...fields, ...(!isSameOutcome && NO_LOCAL_OUTCOME) };
  if (task.createdAt !== fields.createdAt && task.title !== fields.title)
    report(`two clones each made a task with this id, and "${fields.title}" replaces "${task.title}"`);
  await edit.update(task, changes).catch((error: unknown) => {
    if (!(error instanceof YardmasterError) || error.code !== "FILES_RESERVED") throw error;
    const message = `Nothing was synced: ${task.id} is claimed here and was given other files elsewhere. ${error.message}`;
    throw new YardmasterError(error.code, message, "Sync again once one of the two has finished.", {
      cause: error,
    });
  });
}

async function storeDocument(
  tx: Transaction,
  stored: DocumentRecord | undefined,
  { text }: Fact,
  fields: Fields,
): Promise<void> {
  const content = { ...fields, body: text?.body ?? "" } as DocumentRecord;
  if (stored !== undefined) await reviseDocument(tx, SYNC, stored, content);
  else
    await tx.insert(recordKindOf(content.kind), SYNC, {
      ...BLANK,
      ...content,
      version: 1,
      updatedBy: tx.caller.name,
    });
}
