import { renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { createPrivately, writingIn } from "../../project/memory-folder.js";
import { vacuumInto } from "./back-up.js";
import { execIn } from "./connection.js";
import { explainSqliteError } from "./errors.js";
import { firstJournalMode } from "./journal-mode.js";

/**
 * Makes `file` a store with the content of `source`, whole or not at all. The source itself cannot be moved:
 * the driver keeps a closed store's file and log open until its statements are collected.
 */
export function copyStore(source: string, file: string): void {
  const partial = `${source}.copy`;
  writingIn(dirname(file), () => createPrivately(partial));
  try {
    vacuumInto(source, partial);
    execIn(partial, firstJournalMode(file));
  } catch (error) {
    throw explainSqliteError(error, file);
  }
  writingIn(dirname(file), () => {
    // SQLite would replay a log left by an earlier store.
    for (const log of [`${file}-wal`, `${file}-shm`, `${file}-journal`]) rmSync(log, { force: true });
    renameSync(partial, file);
  });
}
