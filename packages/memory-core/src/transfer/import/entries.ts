import { createHash } from "node:crypto";
import { DECISION } from "../../decisions/records.js";
import type { RecordKind } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import { NOTE } from "../../tasks/records.js";
import type { CheckedBundle } from "./check.js";
import { pastsOf } from "./pasts.js";
import { IMPORT, REASONS, type Tally } from "./tally.js";
import type { Identity } from "./task-identity.js";

// Notes and decisions never change, so an id made from the content says whether one came before.

export function digestOf(...content: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 12);
}

export async function importNotes(
  tx: Transaction,
  { notes, format }: CheckedBundle,
  tasks: ReadonlyMap<string, Identity>,
  tally: Tally,
): Promise<void> {
  const rows = notes.flatMap((note, index) => {
    const { text, agent = format, createdAt } = note;
    const task = tasks.get(note.task);
    if (task === undefined || task.past?.removed) {
      tally.leaveOut(
        "record",
        `note on ${note.task}`,
        task ? REASONS.removed : "its task is not in the source",
        note,
      );
      return [];
    }
    const id = `n-${digestOf(task.id, text, agent, createdAt)}`;
    return { id, task: task.id, ordinal: tx.head + 1 + index, agent, createdAt: createdAt ?? tx.now, text };
  });
  await insertUnseen(tx, NOTE, "notes", rows, tally);
}

export async function importDecisions(
  tx: Transaction,
  { decisions, format }: CheckedBundle,
  tally: Tally,
): Promise<void> {
  const rows = decisions.map(
    ({ topic, decision, reasoning, alternatives = [], tags = [], agent = format, createdAt }, index) => ({
      id: `d-${digestOf(topic, decision, reasoning, createdAt)}`,
      ordinal: tx.head + 1 + index,
      createdAt: createdAt ?? tx.now,
      agent,
      topic,
      task: null,
      supersedes: null,
      tags,
      decision,
      alternatives,
      reasoning,
    }),
  );
  await insertUnseen(tx, DECISION, "decisions", rows, tally);
}

async function insertUnseen<Row extends { id: string }>(
  tx: Transaction,
  kind: RecordKind<Row>,
  counted: "notes" | "decisions",
  rows: readonly NoInfer<Row>[],
  tally: Tally,
): Promise<void> {
  const unseen = new Map(rows.map((row) => [row.id, row]));
  for (const id of (await pastsOf(tx, kind.name, [...unseen.keys()])).keys()) unseen.delete(id);
  await tx.insertAll(kind, IMPORT, unseen.values());
  tally.count("added", counted, unseen.size);
  tally.known(rows.length - unseen.size);
}
