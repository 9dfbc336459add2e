import type { Reader } from "../store/engine.js";
import type { Connection } from "../store/sqlite/connection.js";

export interface IndexState {
  /** The last journal entry that it has taken in. */
  position: number;
  /** Tells that entry from another of the same number, in a store that was replaced. */
  mark: string;
  records: number;
  meanLength: number;
  /** 1 while the write-ahead log may hold purged words. */
  hasTraces: number;
}

export function stateOf(index: Connection): IndexState {
  return index.rows<IndexState>("select * from state")[0] as IndexState;
}

export async function markAt({ db }: Reader, position: number): Promise<string> {
  const entry = await db
    .selectFrom("journal")
    .select(["at", "kind"])
    .where("seq", "=", position)
    .executeTakeFirst();
  return entry === undefined ? "" : `${entry.at} ${entry.kind}`;
}
