import type { Located } from "./locate.js";

/** The variables that lead a process in any folder to this memory, given the same `YD_DATABASE_URL`. */
export function variablesFor({ folder, usualFolder = folder, database }: Located): Record<string, string> {
  return { YD_MEMORY: usualFolder, ...(database?.project !== undefined && { YD_PROJECT: database.project }) };
}
