import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DatabaseSync } from "@photostructure/sqlite";
import { Product } from "../drivers.js";
import type { Site } from "../site.js";
import { readSqlite, type Store } from "../store.js";
import { differences, LEASE_TIMES } from "./journal.js";
import { Tally } from "./tally.js";

export function checkIntegrity(file: string): Tally {
  const tally = new Tally("the SQLite file is sound");
  const database = new DatabaseSync(file);
  for (const { integrity_check: verdict } of database.prepare("pragma integrity_check").all())
    tally.expect(verdict === "ok", () => verdict);
  database.close();
  return tally;
}

/**
 * Destroys the store in a copy of the memory folder, and has `yd doctor` rebuild it. Lease times may differ:
 * a renewal whose process was killed just before its commit is in the backups all the same.
 */
export async function checkRecovery(site: Site, { journal, rows }: Store): Promise<Tally> {
  const tally = new Tally("the backups rebuild the same rows");
  const memory = join(site.root, "destroyed");
  const file = join(memory, basename(site.storeFile));
  rmSync(memory, { recursive: true, force: true });
  cpSync(site.memory, memory, { recursive: true, filter: (path) => !/\.db-(wal|shm)$/.test(path) });
  writeFileSync(file, "Nothing is left of the store.".repeat(1000));

  const doctor = new Product(site.start(["doctor", "--json"], { YD_MEMORY: memory }));
  const outcome = await doctor.outcome();
  await doctor.close();
  const rebuilt = await readSqlite(file).catch((cause: unknown) => {
    throw new Error(`yd doctor left no readable store: ${JSON.stringify(outcome)}`, { cause });
  });

  for (let index = 0; index < Math.max(journal.length, rebuilt.journal.length); index++)
    tally.expect(
      isDeepStrictEqual(journal[index], rebuilt.journal[index]),
      () => `entry ${index + 1} differs`,
    );
  for (const key of new Set([...rows.keys(), ...rebuilt.rows.keys()])) {
    const wrong = differences(rows.get(key), rebuilt.rows.get(key), LEASE_TIMES);
    tally.expect(wrong.length === 0, () => `${key} differs in [${wrong}]`);
  }
  return tally;
}
