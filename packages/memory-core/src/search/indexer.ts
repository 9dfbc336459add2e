import { PURGE } from "../documents/rows.js";
import { isoTime } from "../input/time.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { journalHead } from "../store/journal.js";
import type { Connection } from "../store/sqlite/connection.js";
import { dateTerms } from "./dates.js";
import { passagesOf, termLines } from "./passages.js";
import { changedAfter, readSearchables, type Searchable } from "./sources.js";
import { type IndexState, markAt, stateOf } from "./state.js";
import type { SearchKind, SearchOptions } from "./types.js";
import { Tokenizer } from "./words.js";

const RECORDS_AT_ONCE = 500;
/** Fewer records than this are indexed before anyone wonders. */
const WORTH_REPORTING = 2000;

/** Takes in all that the journal has gained. A record that changes meanwhile is simply indexed again next time. */
export async function catchUp(
  session: Session,
  index: Connection,
  onProgress: SearchOptions["onProgress"],
): Promise<void> {
  const state = stateOf(index);
  const { head, mark, isAfresh, changed } = await session.read(async (reader) => {
    const head = await journalHead(reader);
    const isAfresh = await mustStartAfresh(reader, state);
    const changed = await changedAfter(reader, isAfresh ? 0 : state.position);
    return { head, mark: await markAt(reader, head), isAfresh, changed };
  });
  if (isAfresh) wipe(index);

  const total = [...changed.values()].reduce((sum, ids) => sum + ids.size, 0);
  const report = total >= WORTH_REPORTING ? onProgress : undefined;
  let done = 0;
  report?.({ done, total });
  for (const [kind, [...ids]] of changed) {
    for (let start = 0; start < ids.length; start += RECORDS_AT_ONCE) {
      const some = ids.slice(start, start + RECORDS_AT_ONCE);
      const records = await session.read((reader) => readSearchables(reader, kind, some));
      for (const id of some) remove(index, kind, id);
      addAll(index, kind, records);
      done += some.length;
      report?.({ done, total });
    }
  }
  if (total >= WORTH_REPORTING) index.exec("insert into postings (postings) values ('optimize')");
  if (total > 0 || isAfresh)
    index.exec(
      "update state set (records, meanLength) = (select count(*), ifnull(avg(length), 0) from records)",
    );
  index.rows("update state set position = ?, mark = ?", [head, mark]);
}

/** FTS5 keeps the words of a deleted row, so a purge leaves no other way. */
async function mustStartAfresh(reader: Reader, { position, mark }: IndexState): Promise<boolean> {
  if (position === 0) return false;
  if ((await markAt(reader, position)) !== mark) return true;
  const purges = reader.db.selectFrom("journal").where("seq", ">", position).where("action", "=", PURGE);
  return (await purges.select("seq").limit(1).executeTakeFirst()) !== undefined;
}

function wipe(index: Connection): void {
  index.exec(`insert into postings (postings) values ('delete-all');
    delete from records; delete from texts; delete from spellings; update state set hasTraces = 1`);
}

function remove(index: Connection, kind: SearchKind, name: string): void {
  const id = index.value("delete from records where name = ? and kind = ? returning id", [name, kind]);
  if (id === undefined) return;
  index.rows("delete from texts where id = ?", [id]);
  index.rows("delete from postings where rowid = ?", [id]);
}

function addAll(index: Connection, kind: SearchKind, records: readonly Searchable[]): void {
  const tokenizer = new Tokenizer();
  const postings = records.map(({ name, title, heading, texts, at, supersededBy = null }) => {
    const passages = passagesOf(texts.join("\n"));
    const headingTerms = `${termLines([heading], tokenizer)}${dateTerms(isoTime(at)).join(" ")} `;
    const terms = `${headingTerms}\n${termLines(passages, tokenizer)}`;
    const id = index.value<number>(
      "insert into records (kind, name, at, supersededBy, length) values (?, ?, ?, ?, ?) returning id",
      [kind, name, at, supersededBy, terms.length],
    );
    index.rows("insert into texts values (?, ?, ?, ?)", [id, title, terms, passages.join("\n")]);
    return { rowid: id, terms };
  });
  // Together, as FTS5 writes a new segment whenever certain other statements come between.
  index.insertRows("postings", postings);
  index.rows("insert or ignore into spellings select value from json_each(?)", [
    JSON.stringify(tokenizer.spellings().filter((spelling) => !/\d/.test(spelling))),
  ]);
}
