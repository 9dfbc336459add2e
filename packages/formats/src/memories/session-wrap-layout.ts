import { join } from "node:path";
import { filesIn, MARKDOWN, mentions } from "./files.js";

// Loads no library: every new memory folder is asked whether it is session-wrap's.

export const DECISION_FILE = /^(\d{4}-\d\d-\d\d)-(.+)\.md$/i;
export const DECISION_HEADING = /^##\s+(\[\d\d?:\d\d\].*)/m;
export const STATE_FILE = /^(.+)-state\.md$/i;
export const WRAP_FILE = /^session_(\d{8})_(wrap|summary)\.md$/i;

export function wrapFilesIn(folder: string): string[] {
  return [folder, join(folder, "archive")].flatMap((each) => filesIn(each, WRAP_FILE));
}

export function isTasksFile(file: string): boolean {
  return /\.json$/i.test(file) && mentions(file, /^[^[]*?"tasks"\s*:\s*\{/);
}

/** Goes by what is in the files, as many projects have folders of the same names. */
export function isSessionWrapFolder(folder: string): boolean {
  return (
    isTasksFile(join(folder, "tasks", "tasks.json")) ||
    wrapFilesIn(folder).length > 0 ||
    filesIn(join(folder, "agents"), STATE_FILE).length > 0 ||
    filesIn(join(folder, "decisions"), DECISION_FILE).some((file) => mentions(file, DECISION_HEADING)) ||
    filesIn(join(folder, "knowledge"), MARKDOWN).some((file) => mentions(file, /^\s*---\s+topic:/))
  );
}
