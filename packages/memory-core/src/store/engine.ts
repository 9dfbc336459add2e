import type { Expression, QueryCreator, SqlBool } from "kysely";
import type { Tables } from "./tables.js";

/** One consistent view of the store. */
export interface Reader {
  readonly db: QueryCreator<Tables>;
  /** The store's clock, read once when the transaction began. */
  readonly now: number;
  /** Differs after every commit; see {@link Engine.changedSince}. */
  readonly revision: string;
  /** The right side of an `in`, as one parameter however many values there are. */
  valueSet(values: readonly string[]): Expression<string>;
  /** Whether a column that holds a JSON list of strings has this member. */
  listHas(column: string, member: string): Expression<SqlBool>;
  /** These columns of every row, in no set order, and much sooner than a query would bring them. */
  wholeTable<Table extends keyof Tables, Column extends keyof Tables[Table] & string>(
    table: Table,
    columns: readonly Column[],
  ): Promise<Pick<Tables[Table], Column>[]>;
}

/** A {@link Reader} that holds the project's only turn to write. */
export interface Writer extends Reader {
  /** The sequence number of the newest journal entry, or 0. */
  readonly head: number;
  /** Inserts any number of rows, which all have the same columns. */
  insertRows(table: keyof Tables, rows: readonly object[]): Promise<void>;
}

export interface WaitLimits {
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

/**
 * All that the rules know of a database. `work` starts again if its connection is lost, so it must return what it
 * finds, and change nothing outside the store that a second run would change again.
 */
export interface Engine {
  /** Whether the store that it has open is no longer the one at its address, as after a recovery. */
  readonly isReplaced: boolean;
  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** Resolves once the commit is on disk. If `work` throws, nothing is stored. */
  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** Resolves when something was committed after `revision`, or a limit is reached. */
  changedSince(revision: string, limits: WaitLimits): Promise<void>;
  /** Leaves no trace of overwritten text in the store's files, or in its automatic backups. */
  scrub(): Promise<void>;
  /** Checks that the store is sound and takes writes, and says what it is. */
  verify(): Promise<string>;
  close(): Promise<void>;
}
