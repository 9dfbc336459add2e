import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { postgresPrograms } from "./test/support/postgres-server.js";

const EVERY_TEST = ["{packages,apps}/*/src/**/*.test.ts", "test/**/*.test.ts"];

/** What `npm test` repeats on PostgreSQL: the store, the rules that most rely on it, and the races. */
const CLOSE_TO_THE_STORE = [
  "{packages,test}/**/*.postgres.test.ts",
  "packages/memory-core/src/{decisions,documents,knowledge,reservations,search,share,store,tasks}/**/*.test.ts",
  "test/{faults,stress,tasks}/*.test.ts",
];

const common = {
  setupFiles: ["test/support/seed.ts"],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Loading the source afresh for each file would take a fifth of the run. So spy on a module; never replace it.
  isolate: false,
  restoreMocks: true,
};

const hasPostgres = postgresPrograms() !== undefined;
if (!hasPostgres && process.env.CI) throw new Error("PostgreSQL's server programs are not installed.");
if (!hasPostgres)
  console.warn("Skipping the run on PostgreSQL: its server programs (initdb) are not installed.");

export default defineConfig(({ mode }) => {
  const sqlite = { ...common, name: "sqlite", include: EVERY_TEST, exclude: ["**/*.postgres.test.ts"] };
  const postgres = {
    ...common,
    name: "postgres",
    include: mode === "thorough" ? EVERY_TEST : CLOSE_TO_THE_STORE,
    // The formats and platforms packages touch no store.
    exclude: ["**/*.sqlite.test.ts", "packages/{formats,platforms}/**"],
    globalSetup: ["test/support/start-postgres.ts"],
  };
  return {
    test: {
      // Many tests wait on other processes.
      maxWorkers: availableParallelism() + 1,
      projects: (hasPostgres ? [sqlite, postgres] : [sqlite]).map((test) => ({ test })),
    },
  };
});
