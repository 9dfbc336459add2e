import { refuseNewerFormat } from "../format.js";
import type { Migration } from "../migrations.js";
import { RECEIPTS_TABLE } from "./receipts.js";
import { escapeIdentifier, escapeLiteral, type Line } from "./server.js";

export type Mode = "read" | "write";

/** A writer that stalls inside a transaction is cut off after this long, so that it holds up no one. */
const WRITER_STALL = "8s";
/** A reader holds up only a purge and the server's tidying, and may be an export into a slow pipe. */
const READER_STALL = "20s";

/** The planner's statistics would keep samples of these, where no purge reaches. */
const UNSAMPLED = {
  journal: ["before", "after"],
  documents: ["tags", "description", "frame", "details", "body", "archive"],
};

/** Set for each transaction, not for the connection, so that a transaction pooler changes nothing. */
export function opening(schema: string, mode: Mode): string[] {
  const stall = mode === "read" ? READER_STALL : WRITER_STALL;
  const settings = [
    `set local search_path = ${escapeIdentifier(schema)}`,
    // The planner's statistics lag behind an import, and it would scan where there is an index.
    "set local enable_seqscan = off",
    "set local jit = off",
    `set local idle_in_transaction_session_timeout = '${stall}'`,
    `set local tcp_user_timeout = '${stall}'`,
  ];
  if (mode === "read") return ["begin isolation level repeatable read read only", ...settings];
  return [
    "begin isolation level read committed",
    ...settings,
    "set local lock_timeout = '30s'",
    "select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'",
    `select pg_advisory_xact_lock(hashtextextended(${escapeLiteral(schema)}, 0))`,
  ];
}

/** Text then sorts and compares by its bytes, as in SQLite, whatever the server's locale. */
function inPostgresTerms(statement: string): string {
  return statement.replace(/(?<=\S) text\b(?! text)/g, ' text collate "C"');
}

/** Makes the schema or brings it to the newest format, in one transaction. Any number of clients may try at once. */
export async function migrate(
  line: Line,
  schema: string,
  name: string,
  migrations: readonly Migration[],
): Promise<void> {
  const steps = await Promise.all(migrations.map((load) => load()));
  const tables = await line.script([
    ...opening(schema, "write"),
    `select from pg_catalog.pg_tables where schemaname = ${escapeLiteral(schema)} and tablename = 'store'`,
  ]);
  const creation = [
    `create schema if not exists ${escapeIdentifier(schema)}`,
    "create table store (format integer primary key)",
    "insert into store values (0)",
    RECEIPTS_TABLE,
  ];
  const [store] = await line.script<{ format: number }>([
    ...(tables.length > 0 ? [] : creation),
    "select format from store",
  ]);
  const format = store?.format ?? 0;
  refuseNewerFormat(name, format, migrations.length);
  await line.script([
    ...steps.slice(format).flat().map(inPostgresTerms),
    ...Object.entries(UNSAMPLED).flatMap(([table, columns]) =>
      columns.map((column) => `alter table ${table} alter ${column} set statistics 0`),
    ),
    `update store set format = ${migrations.length}`,
    "commit",
  ]);
}
