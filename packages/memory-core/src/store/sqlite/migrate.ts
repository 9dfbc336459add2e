import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { refuseNewerFormat } from "../format.js";
import type { Migration } from "../migrations.js";
import { backUp } from "./back-up.js";
import type { Connection } from "./connection.js";
import { damagedStore } from "./errors.js";

/** Brings the store to the newest format in one transaction. Any number of processes may try at once. */
export async function migrate(
  connection: Connection,
  file: string,
  migrations: readonly Migration[],
): Promise<void> {
  const formatVersion = (): number => connection.value<number>("pragma user_version");
  refuseNewerFormat(file, formatVersion(), migrations.length);
  if (formatVersion() === migrations.length) return;
  if (formatVersion() < 1) throw damagedStore(file, "it is a database, but not one that Yardmaster made");

  const steps = await Promise.all(migrations.map((load) => load()));
  connection.exec("begin immediate");
  try {
    // Another process may have got here first.
    const version = formatVersion();
    if (version < migrations.length) {
      backUp(file, `${file}.format-${version}.backup`);
      applyStatements(connection, steps.slice(version).flat(), migrations.length);
    }
    connection.exec("commit");
  } finally {
    if (connection.inTransaction) connection.exec("rollback");
  }
}

export function applyStatements(
  connection: Connection,
  statements: readonly string[],
  version: number,
): void {
  for (const statement of statements) connection.exec(inSqliteTerms(statement));
  connection.exec(`pragma user_version = ${version}`);
}

/** Only a key spelt `integer` becomes the row id, which saves SQLite a second index. */
function inSqliteTerms(statement: string): string {
  return statement.replace("bigint primary key", "integer primary key");
}

export function removeMigrationBackups(file: string): void {
  for (const name of readdirSync(dirname(file)))
    if (name.startsWith(`${basename(file)}.format-`)) rmSync(join(dirname(file), name), { force: true });
}
