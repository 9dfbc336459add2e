import { renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { createPrivately, writingIn } from "../../project/memory-folder.js";
import { Connection } from "./connection.js";
import { explainSqliteError } from "./errors.js";
import { firstJournalMode } from "./journal-mode.js";

/**
 * Makes `file` a store with the content of `source`, whole or not at all. The source itself cannot be moved:
 * the driver keeps a closed store's file and log open until its statements are collected.
 */
export function copyStore(source: string, file: string): void {
  const partial = `${source}.copy`;
  const execIn = (path: string, sql: string): void => {
    const connection = new Connection(path);
    try {
      connection.exec(sql);
    } finally {
      connection.close();
    }
  };
  writingIn(dirname(file), () => createPrivately(partial));
  try {
    execIn(source, `vacuum into '${partial.replaceAll("'", "''")}'`);
    execIn(partial, firstJournalMode(file));
  } catch (error) {
    throw explainSqliteError(error, file);
  }
  writingIn(dirname(file), () => {
    // SQLite would replay a log left by an earlier store.
    for (const log of [`${file}-wal`, `${file}-shm`]) rmSync(log, { force: true });
    renameSync(partial, file);
  });
}
