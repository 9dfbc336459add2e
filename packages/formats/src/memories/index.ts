import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { type Bundle, emptyBundle, type Source } from "../bundle.js";
import { isFile } from "../source-parts.js";
import { contextAgentData, readContextAgent } from "./context-agent.js";
import { readEach } from "./files.js";
import { addHandoff, handoffFilesAt } from "./handoffs.js";
import { Entries } from "./memory-file.js";
import { addIndex, INDEX, isMemoryFile, isMemoryFolder, readMemoryFolder } from "./memory-folder.js";
import { isOpenClawWorkspace, readOpenClaw } from "./openclaw.js";
import { isSessionWeaver, readSessionWeaver } from "./session-weaver.js";
import { readSessionWrap } from "./session-wrap.js";
import { isSessionWrapFolder, isTasksFile } from "./session-wrap-layout.js";
import { addTasks } from "./session-wrap-tasks.js";

export { readSessionWrapRecords } from "./session-wrap.js";

function sourceOf(
  format: string,
  recognises: (path: string) => boolean,
  read: (bundle: Bundle, path: string) => void,
): Source {
  return {
    format,
    recognises,
    async read(path) {
      const bundle = emptyBundle(format);
      read(bundle, isFile(path) ? realpathSync(path) : path);
      return bundle;
    },
  };
}

function readMemories(bundle: Bundle, path: string): void {
  if (!isFile(path)) readMemoryFolder(bundle, path);
  else
    readEach(bundle, [path], (source) => {
      const entries = new Entries(bundle);
      if (INDEX.test(basename(path))) addIndex(bundle, entries, source, new Set());
      else entries.add(source);
    });
}

/** The other tools' folders hold memory files too, which their own readers take. */
function holdsOnlyMemories(path: string): boolean {
  if (isFile(path)) return isMemoryFile(path);
  return isMemoryFolder(path) && !isSessionWrapFolder(path) && !isOpenClawWorkspace(path);
}

function holdsHandoffs(path: string): boolean {
  return handoffFilesAt(path).length > 0 && !isSessionWeaver(path) && !(isFile(path) && isMemoryFile(path));
}

export const MEMORY_SOURCES: Source[] = [
  sourceOf("session-wrap", isSessionWrapFolder, readSessionWrap),
  sourceOf("session-wrap", isTasksFile, (bundle, path) =>
    readEach(bundle, [path], (source) => addTasks(bundle, source)),
  ),
  sourceOf("context-agent", (path) => contextAgentData(path) !== undefined, readContextAgent),
  sourceOf("Session Weaver", isSessionWeaver, readSessionWeaver),
  sourceOf("OpenClaw", isOpenClawWorkspace, readOpenClaw),
  sourceOf("memory files", holdsOnlyMemories, readMemories),
  sourceOf("session-handoff", holdsHandoffs, (bundle, path) =>
    readEach(bundle, handoffFilesAt(path), (source) => addHandoff(bundle, source)),
  ),
];
