import { Connection } from "../connection.js";
import { changesRows, entriesIn, type LogEntry } from "./change-log.js";

/** Repeats on a copy of the store the logged transactions that it lacks, as far as they follow on from one another. */
export function replayLogs(
  copy: string,
  logs: readonly string[],
): { isWhole: boolean; lastChangeAt: number | undefined } {
  const connection = new Connection(copy);
  try {
    connection.exec("begin");
    let isWhole = logs.length > 0;
    for (const entry of committed(logs)) {
      const head = connection.value<number | null>("select max(seq) from journal") ?? 0;
      if (entry.from < head) continue;
      // One that adds nothing to the journal may be in the copy already.
      isWhole = entry.from === head && (repeat(connection, entry) || entry.to === head);
      if (!isWhole) break;
    }
    connection.exec("commit");
    return { isWhole, lastChangeAt: connection.value("select at from journal order by seq desc limit 1") };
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
