import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { postgresPrograms } from "./test/support/postgres-server.js";

const common = {
  setupFiles: ["test/support/seed.ts"],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Loading the source afresh for each file would take a fifth of the run. So spy on a module; never replace it.
  isolate: false,
  restoreMocks: true,
};

/** What these test is the same on any store, so they run once. */
const APART_FROM_THE_STORE = [
  "{apps,packages/formats,packages/platforms}/**",
  "packages/memory-core/src/{checkpoints/files,git,input,runner/worktrees,secrets,setup}/**",
  "test/{cli,docs,install,package}/**",
  "test/board/page.test.ts",
];

const include = ["{packages,apps}/*/src/**/*.test.ts", "test/**/*.test.ts"];
const sqlite = { ...common, name: "sqlite", include, exclude: ["**/*.postgres.test.ts"] };
const postgres = {
  ...common,
  name: "postgres",
  include,
  exclude: ["**/*.sqlite.test.ts", ...APART_FROM_THE_STORE],
  globalSetup: ["test/support/start-postgres.ts"],
};

const hasPostgres = postgresPrograms() !== undefined;
if (!hasPostgres && process.env.CI) throw new Error("PostgreSQL's server programs are not installed.");
if (!hasPostgres)
  console.warn("Skipping the run on PostgreSQL: its server programs (initdb) are not installed.");

export default defineConfig({
  test: {
    // Many tests wait on other processes.
    maxWorkers: availableParallelism() + 2,
    projects: [sqlite, ...(hasPostgres ? [postgres] : [])].map((test) => ({ test })),
  },
});
