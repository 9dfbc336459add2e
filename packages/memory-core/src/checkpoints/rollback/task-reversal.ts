import type { JournalEntry } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import { displacing } from "../../tasks/holder.js";
import { OPEN } from "../../tasks/put-back.js";
import {
  DEPENDENCY,
  type Dependency,
  NOTE,
  type NoteRecord,
  TASK,
  type TaskRecord,
  type TaskRow,
} from "../../tasks/records.js";
import { stateBefore } from "./rewind.js";

export interface Difference<Item> {
  add: Item[];
  remove: Item[];
}

/** What it takes to put one task back, with its dependencies and notes. */
export interface TaskReversal {
  id: string;
  present: TaskRow | undefined;
  target: TaskRecord | undefined;
  dependencies: Difference<Dependency>;
  notes: Difference<NoteRecord>;
}

export function taskOfEntry({ kind, record, before, after }: JournalEntry): string {
  return kind === TASK.name ? record : String((before ?? after)?.task);
}

export function reversalOf(
  id: string,
  present: TaskRow | undefined,
  entries: readonly JournalEntry[],
): TaskReversal {
  const ofKind = (kind: string): JournalEntry[] => entries.filter((entry) => entry.kind === kind);
  const earlier = stateBefore<TaskRecord>(present, ofKind(TASK.name));
  return {
    id,
    present,
    target: earlier && withoutRevivedClaim(earlier, present),
    dependencies: opposite<Dependency>(ofKind(DEPENDENCY.name)),
    notes: opposite<NoteRecord>(ofKind(NOTE.name)),
  };
}

/** A claim that has lasted all along stays as it is, with its files. One that has ended is never revived. */
function withoutRevivedClaim(earlier: TaskRecord, present: TaskRecord | undefined): TaskRecord {
  const target = {
    ...earlier,
    updatedAt: (present ?? earlier).updatedAt,
    displaced: (present ?? earlier).displaced,
  };
  if (present?.status !== "claimed") return earlier.status === "claimed" ? { ...target, ...OPEN } : target;
  if (earlier.status === "claimed" && earlier.token === present.token) {
    const { leaseMs, leaseExpiresAt, attempt, parked, files } = present;
    return { ...target, leaseMs, leaseExpiresAt, attempt, parked, files };
  }
  return { ...target, ...(earlier.status === "claimed" ? OPEN : {}), displaced: displacing(present) };
}

/** For records that are only ever added and removed. */
function opposite<Item>(entries: readonly JournalEntry[]): Difference<Item> {
  const first = new Map(entries.toReversed().map((entry) => [entry.record, entry]));
  const last = new Map(entries.map((entry) => [entry.record, entry]));
  const difference: Difference<Item> = { add: [], remove: [] };
  for (const [record, { after }] of last) {
    const before = first.get(record)?.before;
    if (before && !after) difference.add.push(before as Item);
    if (!before && after) difference.remove.push(after as Item);
  }
  return difference;
}

/** The fields that make a difference, and what a report calls them. */
const FIELD_NAMES = {
  title: "title",
  body: "body",
  priority: "priority",
  parent: "parent",
  labels: "labels",
  files: "files",
  deferredUntil: "deferral",
  keptFor: "assignee",
  result: "result",
  archived: "archiving",
  // These differ when a task was finished a second time, or removed and added anew.
  finishedBy: "finisher",
  finishedAt: "finish time",
  ordinal: "age",
} satisfies Partial<Record<keyof TaskRecord, string>>;

/** These go without saying when the status changes. */
const PART_OF_STATUS: readonly string[] = ["finishedBy", "finishedAt", "result"];

export function changesOnlyNotes(reversal: TaskReversal): boolean {
  return describeReversal({ ...reversal, notes: { add: [], remove: [] } }) === "";
}

/** What the reversal does, in a few words. Empty if it does nothing. */
export function describeReversal({ present, target, dependencies, notes }: TaskReversal): string {
  if (present === undefined || target === undefined)
    return target ? "brought back" : present ? "removed" : "";
  const differs = ({ add, remove }: Difference<unknown>): boolean => add.length + remove.length > 0;
  const fields = [
    ...(Object.keys(FIELD_NAMES) as (keyof typeof FIELD_NAMES)[])
      .filter((field) => !sameValue(present[field], target[field]))
      .filter((field) => present.status === target.status || !PART_OF_STATUS.includes(field))
      .map((field) => FIELD_NAMES[field]),
    ...(differs(dependencies) ? ["dependencies"] : []),
    ...(differs(notes) ? ["notes"] : []),
  ];
  const status = present.status === target.status ? [] : [`${present.status} -> ${target.status}`];
  return [...status, ...(fields.length > 0 ? [`${fields.join(", ")} put back`] : [])].join("; ");
}
