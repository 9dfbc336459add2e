import type { Fields, JournalEntry } from "../../store/journal.js";
import { withFields } from "../../store/splice.js";
import type { Transaction } from "../../store/transaction.js";
import type { Actor } from "../actor.js";
import type { MemoryRollback } from "../types.js";

/** Which changes to reverse. */
export interface Rewind {
  position: number;
  actor: Actor;
  /** The verb that the journal records for the opposites. */
  action: string;
  covers(entry: JournalEntry): boolean;
}

export interface RollbackPlan {
  outcome: MemoryRollback;
  /** Only valid in the transaction that the plan was made in. */
  apply(tx: Transaction): Promise<void>;
}

/** The entries about one subject, such as a task with its links and notes, that came after the position. */
export interface SubjectHistory {
  /** The covered entries that no other has followed, oldest first. */
  reversible: JournalEntry[];
  /** The entries that are not covered, and so stand. */
  standing: JournalEntry[];
  /** Whether a covered entry came before a standing one, and so stands too. */
  overtaken: boolean;
}

export function historiesOf(
  entries: readonly JournalEntry[],
  rewind: Rewind,
  subjectOf: (entry: JournalEntry) => string,
): Map<string, SubjectHistory> {
  const histories = new Map<string, SubjectHistory>();
  for (const entry of entries) {
    const subject = subjectOf(entry);
    const history = histories.get(subject) ?? { reversible: [], standing: [], overtaken: false };
    histories.set(subject, history);
    if (rewind.covers(entry)) {
      history.reversible.push(entry);
    } else {
      history.overtaken ||= history.reversible.length > 0;
      history.reversible = [];
      history.standing.push(entry);
    }
  }
  return histories;
}

export function overtakenReason({ standing }: SubjectHistory): string {
  return `${standing.at(-1)?.agent} changed it later from elsewhere`;
}

/** A record as it was before these entries, which are all about it. Undefined if it did not exist. */
export function stateBefore<Row extends object>(
  present: Row | undefined,
  entries: readonly JournalEntry[],
): Row | undefined {
  let state = present as Fields | undefined;
  for (const { before } of entries.toReversed())
    state = before === null ? undefined : withFields(state, before);
  return state as Row | undefined;
}
