import { renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createPrivately, hasEntry, localFolder, writingIn } from "../../project/memory-folder.js";
import { withFileLock } from "../file-lock.js";
import type { Migration } from "../migrations.js";
import { Connection } from "./connection.js";
import { firstJournalMode } from "./journal-mode.js";
import { applyStatements } from "./migrate.js";

/**
 * Makes a store under another name and moves it into place whole. A store that is found empty is
 * therefore damaged, and is never taken for a new one. Any number of processes may try at once.
 */
export async function createStore(file: string, migrations: readonly Migration[]): Promise<void> {
  const folder = dirname(file);
  const steps = await Promise.all(migrations.map((load) => load()));
  await withFileLock(
    { file: join(localFolder(folder), "create.lock"), what: `the new store ${file}` },
    async () => {
      if (hasEntry(file)) return;
      const partial = `${file}.partial`;
      writingIn(folder, () => {
        // SQLite would replay a log left by an earlier file of either name.
        for (const name of [partial, `${partial}-wal`, `${partial}-shm`, `${file}-wal`, `${file}-shm`])
          rmSync(name, { force: true });
        createPrivately(partial);
      });
      const connection = new Connection(partial);
      try {
        connection.exec("pragma journal_mode = memory; begin");
        applyStatements(connection, steps.flat(), migrations.length);
        connection.exec(`commit; ${firstJournalMode(file)}`);
      } finally {
        connection.close();
      }
      writingIn(folder, () => renameSync(partial, file));
    },
  );
}
