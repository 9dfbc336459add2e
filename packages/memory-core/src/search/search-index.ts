import { join } from "node:path";
import { MINUTE } from "../input/time.js";
import { hasEntry, localFolder } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import { journalHead } from "../store/journal.js";
import { LocalDatabase } from "../store/local-database.js";
import type { Connection } from "../store/sqlite/connection.js";
import { noticingDamage } from "./damage.js";
import { INDEX_SCHEMA } from "./schema.js";
import { markAt, stateOf } from "./state.js";
import type { SearchOptions } from "./types.js";

/** Another process may be building a large index. */
const PATIENCE_MS = 10 * MINUTE;

/** This machine's index of one store. It follows the journal when it is used, so writes pay nothing for it. */
class SearchIndex extends LocalDatabase {
  constructor({ setting }: Session) {
    super(join(localFolder(setting.location.folder), "search.db"), INDEX_SCHEMA);
  }
}

/** Runs `work` on an index that holds all that the store does. */
export async function withIndex<Result extends object>(
  session: Session,
  work: (index: Connection) => Result,
  onProgress?: SearchOptions["onProgress"],
): Promise<Result> {
  await session.open({ toWrite: false });
  const database = session.service(SearchIndex);
  // The check shares a transaction with the work, which is run again on an empty file if it meets damage.
  const answer = await database.read(
    noticingDamage(async (index) => ((await isCurrent(session, index)) ? work(index) : null)),
  );
  if (answer !== null) return answer;

  const { catchUp } = await import("./indexer.js");
  const { result, hasTraces } = await database.write(
    noticingDamage(async (index) => {
      await catchUp(session, index, onProgress);
      return { result: work(index), hasTraces: stateOf(index).hasTraces };
    }),
    PATIENCE_MS,
  );
  if (hasTraces) {
    await database.read(async (index) => index.emptyLog());
    await database.write(async (index) => index.exec("update state set hasTraces = 0"), PATIENCE_MS);
  }
  return result;
}

/** Brings the index up to date now, if there is one. After a purge, that rebuilds it. */
export async function refreshIndex(session: Session): Promise<void> {
  if (hasEntry(session.service(SearchIndex).file)) await withIndex(session, stateOf);
}

function isCurrent(session: Session, index: Connection): Promise<boolean> {
  const { position, mark, hasTraces } = stateOf(index);
  return session.read(
    async (reader) =>
      !hasTraces && (await journalHead(reader)) === position && (await markAt(reader, position)) === mark,
  );
}
