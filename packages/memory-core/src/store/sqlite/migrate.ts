import { renameSync, rmSync, writeFileSync } from "node:fs";
import { YardmasterError } from "../../errors.js";
import type { Migration } from "../migrations.js";
import { Connection } from "./connection.js";

export function refuseNewerFormat(file: string, version: number, newestKnown: number): void {
  if (version <= newestKnown) return;
  throw new YardmasterError(
    "STORE_TOO_NEW",
    `The store ${file} has format ${version}, and this Yardmaster reads up to format ${newestKnown}.`,
    "Upgrade Yardmaster. The store was left as it is.",
  );
}

/** Brings the store to the newest format in one transaction. Any number of processes may try at once. */
export async function migrate(
  connection: Connection,
  file: string,
  migrations: readonly Migration[],
): Promise<void> {
  const formatVersion = (): number => connection.value<number>("pragma user_version");
  refuseNewerFormat(file, formatVersion(), migrations.length);
  if (formatVersion() === migrations.length) return;

  const steps = await Promise.all(migrations.map((load) => load()));
  connection.exec("pragma journal_mode = wal; begin immediate");
  try {
    // Another process may have got here first.
    const version = formatVersion();
    if (version < migrations.length) {
      if (version > 0) backUp(file, `${file}.format-${version}.backup`);
      for (const statement of steps.slice(version).flat()) connection.exec(inSqliteTerms(statement));
      connection.exec(`pragma user_version = ${migrations.length}`);
    }
    connection.exec("commit");
  } finally {
    if (connection.inTransaction) connection.exec("rollback");
  }
}

/** Only a key spelt `integer` becomes the row id, which saves SQLite a second index. */
function inSqliteTerms(statement: string): string {
  return statement.replace("bigint primary key", "integer primary key");
}

/** Copies what is committed. It takes a connection of its own, as it cannot run inside a transaction. */
export function backUp(file: string, copy: string): void {
  const partial = `${copy}.partial`;
  rmSync(partial, { force: true });
  writeFileSync(partial, "", { mode: 0o600 });
  const source = new Connection(file);
  try {
    source.rows("vacuum into ?", [partial]);
  } finally {
    source.close();
  }
  renameSync(partial, copy);
}
