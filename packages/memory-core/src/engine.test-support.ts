import { inject } from "vitest";
import { shortHash } from "./store/ids.js";

declare module "vitest" {
  interface ProvidedContext {
    /** Only in the run on PostgreSQL. */
    databaseUrl?: string;
  }
}

/** For the few tests of what only SQLite does, such as finding a project by its folder. */
export const onPostgres = inject("databaseUrl") !== undefined;

/** The variables that put a memory folder on this run's engine. As on SQLite, each folder is a project of its own. */
export function engineVariables(memoryFolder: string): Record<string, string | undefined> {
  if (!onPostgres) return {};
  return {
    YD_DATABASE_URL: inject("databaseUrl"),
    YD_MEMORY: memoryFolder,
    YD_PROJECT: `test-${shortHash(memoryFolder)}`,
  };
}
