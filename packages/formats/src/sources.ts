import { BACKLOG } from "./backlog/source.js";
import { BEADS } from "./beads/source.js";
import type { Source } from "./bundle.js";
import { TASK_MASTER } from "./task-master/source.js";

export const SOURCES: readonly Source[] = [BEADS, TASK_MASTER, BACKLOG];

/** A project's folder may hold the files of several tools. */
export function sourcesAt(path: string): Source[] {
  return SOURCES.filter((source) => source.recognises(path));
}
