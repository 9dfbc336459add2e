import type { Fields } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Comparison } from "./comparison.js";
import type { History } from "./history.js";
import type { KindName } from "./kinds.js";
import type { Export, Line } from "./read-export.js";

export const REMOVED_HERE = "it was removed from this memory";
export const NEWER_HERE = "this memory has newer work on it";

export interface Skipped {
  is: KindName;
  id: string;
  line: number;
  reason: string;
}

/** One export on its way into one store, and the account of it. */
export class Merge {
  readonly added: Partial<Record<string, number>> = {};
  readonly changed: Partial<Record<string, number>> = {};
  readonly skipped: Skipped[] = [];
  unchanged = 0;

  /** @param isRestore whether the store was empty and now has the export's journal, so that all is taken as it is */
  constructor(
    readonly tx: Transaction,
    private readonly source: Export,
    private readonly comparison: Comparison,
    readonly isRestore: boolean,
  ) {}

  get ours(): History {
    return this.comparison.ours;
  }

  get theirs(): History {
    return this.comparison.theirs;
  }

  stored<Row = Fields>(is: KindName): ReadonlyMap<string, Row> {
    return this.comparison.stored[is] as Map<string, Row>;
  }

  lines<Row = Fields>(is: KindName): Map<string, Line<Row>> {
    return this.source.lines[is] as Map<string, Line<Row>>;
  }

  count(outcome: "added" | "changed", kind: string, number = 1): void {
    if (number > 0) this[outcome][kind] = (this[outcome][kind] ?? 0) + number;
  }

  skip(is: KindName, id: string, reason: string): void {
    this.skipped.push({ is, id, line: this.lines(is).get(id)?.line ?? 1, reason });
  }

  /** Whether this memory's journal tells of a record. For one that it lacks, that means it was removed. */
  hasHad(kind: string, record: string): boolean {
    return this.ours.of(kind, record).length > 0;
  }

  isNewerThere(kind: string, record: string, fields?: readonly string[]): boolean {
    return this.theirs.changedAt(kind, record, fields) > this.ours.changedAt(kind, record, fields);
  }
}
