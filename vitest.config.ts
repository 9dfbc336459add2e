import { defineConfig } from "vitest/config";
import { postgresPrograms } from "./test/support/postgres-server.js";

const common = { setupFiles: ["test/support/seed.ts"], testTimeout: 120_000, hookTimeout: 120_000 };

const sqlite = {
  ...common,
  name: "sqlite",
  include: ["{packages,apps}/*/src/**/*.test.ts", "test/**/*.test.ts"],
  exclude: ["**/*.postgres.test.ts"],
};

// The formats and platforms packages touch no store, so they run once.
const postgres = {
  ...common,
  name: "postgres",
  include: ["{packages/memory-core,apps/*}/src/**/*.test.ts", "test/**/*.test.ts"],
  exclude: ["**/*.sqlite.test.ts"],
  globalSetup: ["test/support/start-postgres.ts"],
};

const hasPostgres = postgresPrograms() !== undefined;
if (!hasPostgres && process.env.CI) throw new Error("PostgreSQL's server programs are not installed.");
if (!hasPostgres)
  console.warn("Skipping the run on PostgreSQL: its server programs (initdb) are not installed.");

export default defineConfig({
  test: { projects: (hasPostgres ? [sqlite, postgres] : [sqlite]).map((test) => ({ test })) },
});
