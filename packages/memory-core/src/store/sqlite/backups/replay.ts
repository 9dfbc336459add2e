import { existsSync } from "node:fs";
import { Connection } from "../connection.js";
import { changesRows, endsAt, entriesIn, type LogEntry } from "./change-log.js";

export interface Replayed {
  /** Whether the log had no gap, so that every write was brought back. */
  isWhole: boolean;
  head: number;
  /** When the last change that was brought back was made. */
  lastChangeAt: number | undefined;
}

/** Repeats on a copy of the store the logged transactions that it lacks, as far as they follow on from one another. */
export function replayLogs(copy: string, earlierLogs: readonly string[], latestLog: string): Replayed {
  const connection = new Connection(copy);
  try {
    connection.exec("begin");
    const headNow = (): number => connection.value<number | null>("select max(seq) from journal") ?? 0;
    let isWhole = true;
    for (const entry of committed([...earlierLogs, latestLog].filter(existsSync))) {
      const head = headNow();
      if (entry.from < head) continue;
      // One that adds nothing to the journal may be in the copy already.
      isWhole = entry.from === head && (repeat(connection, entry) || entry.to === head);
      if (!isWhole) break;
    }
    connection.exec("commit");
    // The log is not synced, so one that ends badly may have lost writes that the store had.
    isWhole &&=
      existsSync(latestLog) && endsAt(latestLog, connection.value("pragma user_version"), headNow());
    return {
      isWhole,
      head: headNow(),
      lastChangeAt: connection.value("select at from journal order by seq desc limit 1"),
    };
  } finally {
    connection.close();
  }
}

/** An entry is logged before its commit. If the next starts from the same place, that commit never came. */
function* committed(logs: readonly string[]): Generator<LogEntry> {
  let last: LogEntry | undefined;
  for (const log of logs) {
    for (const entry of entriesIn(log)) {
      if (last !== undefined && (entry.from !== last.from || last.to === last.from)) yield last;
      last = entry;
    }
  }
  if (last !== undefined) yield last;
}

/** All of an entry, or none of it. */
function repeat(connection: Connection, { statements, format }: LogEntry): boolean {
  if (format !== connection.value("pragma user_version") || !statements?.every(([sql]) => changesRows(sql)))
    return false;
  connection.exec("savepoint entry");
  try {
    for (const [sql, parameters] of statements) connection.rows(sql, parameters);
    return true;
  } catch (error) {
    // A full disk ends the whole transaction, and is no gap in the log.
    if (!connection.inTransaction) throw error;
    connection.exec("rollback to entry");
    return false;
  } finally {
    if (connection.inTransaction) connection.exec("release entry");
  }
}
