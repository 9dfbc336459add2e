import type { QueryCreator } from "kysely";
import type { Reader } from "../../store/engine.js";
import { entryOf, type Fields, type JournalEntry, journalHead } from "../../store/journal.js";
import { decode, type RecordKind } from "../../store/record-kind.js";
import { compare } from "./json-lines.js";

const PAGE = 500;

function anyTable({ db }: Reader): QueryCreator<Record<string, Record<string, string>>> {
  return db as unknown as QueryCreator<Record<string, Record<string, string>>>;
}

export function keyOf(kind: RecordKind<Fields>, row: Fields): string {
  return kind.key.map((field) => row[field]).join(" ");
}

export function pick(row: object, fields: readonly string[]): Fields {
  const picked: Fields = {};
  for (const field of fields) picked[field] = (row as Fields)[field];
  return picked;
}

/** A document's kind is shared by too many to look records up by. */
function leadingKeyOf(kind: RecordKind<Fields>): string {
  return kind.key.find((field) => field !== "kind") as string;
}

/** The records that have these keys, and any others whose keys lead with the same value. */
export async function recordsLike(
  reader: Reader,
  kind: RecordKind<Fields>,
  keys: readonly Fields[],
): Promise<Fields[]> {
  const column = leadingKeyOf(kind);
  const values = reader.valueSet([...new Set(keys.map((key) => key[column] as string))]);
  const table = anyTable(reader).selectFrom(kind.table as string);
  return (await table.selectAll().where(column, "in", values).execute()).map((row) => decode(kind, row));
}

/** A table in order of key, a page at a time. The sorting is done here, as engines collate differently. */
export async function* pagesOf(reader: Reader, kind: RecordKind<Fields>): AsyncGenerator<Fields[]> {
  const table = anyTable(reader).selectFrom(kind.table as string);
  const column = leadingKeyOf(kind);
  const keys = await table.select(`${column} as key`).distinct().execute();
  const values = keys.map(({ key }) => key as string).sort(compare);
  for (let start = 0; start < values.length; start += PAGE) {
    const page = reader.valueSet(values.slice(start, start + PAGE));
    const rows = await table.selectAll().where(column, "in", page).execute();
    yield rows
      .sort((a, b) => compare(a[column] ?? "", b[column] ?? "") || compare(keyOf(kind, a), keyOf(kind, b)))
      .map((row) => decode(kind, row));
  }
}

export async function* journalPages(reader: Reader): AsyncGenerator<JournalEntry[]> {
  const head = await journalHead(reader);
  for (let after = 0; after < head; ) {
    const page = reader.db.selectFrom("journal").selectAll().where("seq", ">", after).orderBy("seq");
    const rows = await page.limit(PAGE).execute();
    yield rows.map(entryOf);
    after = rows.at(-1)?.seq ?? head;
  }
}
