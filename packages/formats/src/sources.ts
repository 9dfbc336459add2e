import { BACKLOG } from "./backlog/source.js";
import { BEADS } from "./beads/source.js";
import type { Source } from "./bundle.js";
import { MEMORY_SOURCES } from "./memories/index.js";
import { isFile } from "./source-parts.js";
import { TASK_MASTER } from "./task-master/source.js";

export const SOURCES: readonly Source[] = [BEADS, TASK_MASTER, BACKLOG, ...MEMORY_SOURCES];

/** A project's folder may hold the files of several tools. */
export function sourcesAt(path: string): Source[] {
  const sources = SOURCES.filter((source) => source.recognises(path));
  // A file is one tool's. The later sources know theirs by content, the earlier by name alone.
  return isFile(path) ? sources.slice(-1) : sources;
}
