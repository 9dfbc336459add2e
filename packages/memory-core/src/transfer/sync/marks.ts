import type { Session } from "../../session.js";
import type { Reader } from "../../store/engine.js";
import { shortHash } from "../../store/ids.js";
import type { Transaction } from "../../store/transaction.js";
import { type Fact, stampedParts, valueOfPart } from "./facts.js";
import type { Marks, SyncedRow } from "./records.js";

const MARKS_A_TURN = 1000;

/** The fact's marks, as they are stored. */
export function marksOf(fact: Fact): string {
  const marks: Marks = { parts: {} };
  for (const [part, fields] of stampedParts(fact))
    marks.parts[part] = [fact.at[part] ?? 0, shortHash(valueOfPart(fact, fields))];
  if (fact.text) {
    marks.text = { digest: shortHash(fact.text.body), versions: fact.text.versions };
    marks.purgedAt = fact.row.purgedAt as number | null;
  }
  return JSON.stringify(marks);
}

export async function storedMarks(reader: Reader, ids: readonly string[]): Promise<Map<string, string>> {
  const rows = reader.db.selectFrom("synced").selectAll().where("id", "in", reader.valueSet(ids));
  return new Map((await rows.execute()).map(({ id, marks }) => [id, marks]));
}

export async function saveMarks(tx: Transaction, rows: readonly SyncedRow[]): Promise<void> {
  if (rows.length === 0) return;
  await tx.db
    .deleteFrom("synced")
    .where("id", "in", tx.valueSet(rows.map(({ id }) => id)))
    .execute();
  await tx.insertBookkeeping("synced", rows);
}

/**
 * Marks records that a sync did not change, over many short turns. If it stops partway, the next sync works out the
 * same again. Marks that are no longer as in `seen` are another sync's, and stay.
 */
export async function saveMarksInTurns(
  session: Session,
  facts: Iterable<[id: string, fact: Fact]>,
  seen: ReadonlyMap<string, string>,
): Promise<void> {
  const save = (rows: readonly SyncedRow[]): Promise<unknown> =>
    session.write(async (tx) => {
      const ids = rows.map(({ id }) => id);
      const stored = await storedMarks(tx, ids);
      const undisturbed = rows.filter(({ id }) => stored.get(id) === seen.get(id));
      await saveMarks(tx, undisturbed);
      return {};
    });
  const due: SyncedRow[] = [];
  for (const [id, fact] of facts) {
    const marks = marksOf(fact);
    if (marks !== seen.get(id)) due.push({ id, marks });
    if (due.length === MARKS_A_TURN) await save(due.splice(0));
  }
  if (due.length > 0) await save(due);
}
