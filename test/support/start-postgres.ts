import type { TestProject } from "vitest/node";
import { PostgresServer } from "./postgres-server.js";

/** One server for the whole run, in which each test has a project of its own. */
export default async function startPostgres(project: TestProject): Promise<() => void> {
  const server = await PostgresServer.start([
    "fsync = off",
    "full_page_writes = off",
    "wal_level = minimal",
    "max_wal_senders = 0",
    "autovacuum = off",
    "max_locks_per_transaction = 256",
  ]);
  project.provide("databaseUrl", server.url);
  return () => server.dispose();
}
