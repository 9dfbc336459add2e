import { dirname } from "node:path";
import { badInput } from "../../input/limits.js";
import { networkFileSystem } from "../../project/file-system.js";
import type { Connection } from "./connection.js";

export type JournalMode = "wal" | "delete";

/**
 * A write-ahead log needs memory that all its users share, which a network cannot give. A store stays in
 * the slower mode until a setting says otherwise: the machine that serves the folder sees a local disk.
 */
export function settleJournalMode(connection: Connection, file: string, chosen?: JournalMode): void {
  const network = networkFileSystem(dirname(file));
  if (network !== undefined && chosen === "wal") {
    throw badInput(
      `${dirname(file)} is on a network file system (${network}), where journal-mode: wal would damage the store.`,
      "Take that line out of config.yaml. To share a memory between machines, use PostgreSQL with YD_DATABASE_URL.",
    );
  }
  const wanted = network === undefined ? chosen : "delete";
  if (wanted !== undefined) connection.exec(`pragma journal_mode = ${wanted}`);
}

/** The statement that puts a new file into the quickest mode that is safe where it lies. */
export function firstJournalMode(file: string): string {
  return `pragma journal_mode = ${networkFileSystem(dirname(file)) === undefined ? "wal" : "delete"}`;
}
