import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bundle } from "@yardmaster/formats";
import { isSessionWrapFolder } from "@yardmaster/formats/session-wrap";
import { systemCode, YardmasterError } from "../errors.js";
import { hasEntry, localFolder, storeFile, writingIn } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import { randomWord } from "../store/ids.js";

/**
 * Gives a session-wrap folder its first store, filled from its files. The store is filled in a draft folder
 * and put in place whole, so one that exists is complete: no later command has anything to check, and
 * a process that is killed leaves only a draft for the next to clear away.
 *
 * @param sessionIn opens the caller's session on another memory folder
 */
export async function takeInSessionWrap(
  folder: string,
  sessionIn: (folder: string) => Session,
): Promise<void> {
  if (!isSessionWrapFolder(folder)) return;
  const file = storeFile(folder);
  await onceInDraft(folder, file, async (draft) => {
    await fill(sessionIn(draft), folder);
    (await import("../store/sqlite/copy.js")).copyStore(storeFile(draft), file);
  });
}

/** A store on a server cannot be put in place whole, so `note` says that the folder has been looked at. */
export async function sendSessionWrap(
  folder: string,
  note: string,
  sessionIn: (folder: string) => Session,
): Promise<void> {
  const settle = (): void => writingIn(folder, () => writeFileSync(note, ""));
  if (!isSessionWrapFolder(folder)) return settle();
  await onceInDraft(folder, note, async (draft) => {
    await fill(sessionIn(draft), folder);
    settle();
  });
}

/** Of the processes that arrive together, only those that find no `outcome` file do the work that makes it. */
function onceInDraft(folder: string, outcome: string, work: (draft: string) => Promise<void>): Promise<void> {
  const drafts = join(localFolder(folder), "first-use");
  return withFileLock({ file: `${drafts}.lock`, what: `session-wrap's files in ${folder}` }, async () => {
    if (!hasEntry(outcome)) await work(join(drafts, randomWord(8))).finally(() => discard(drafts));
  });
}

function discard(drafts: string): void {
  try {
    rmSync(drafts, { recursive: true, force: true });
  } catch (error) {
    // Windows cannot delete a store that the driver has yet to let go of. Nothing reads it again.
    if (systemCode(error) === undefined) throw error;
  }
}

async function fill(session: Session, folder: string): Promise<void> {
  const [{ readSessionWrapRecords }, { importBundles }, { checkBundle }, { readSource }] = await Promise.all([
    import("@yardmaster/formats/memories"),
    import("./import.js"),
    import("./import/check.js"),
    import("./source-file.js"),
  ]);
  const bundle = await readSource(folder, readSessionWrapRecords);
  const [unreadable] = checkBundle(session.setting, bundle, folder).unreadable;
  if (unreadable !== undefined)
    throw new YardmasterError(
      "BAD_FILE",
      `${unreadable.file}:${unreadable.line}: ${unreadable.reason}`,
      "Nothing has been taken in from session-wrap yet. Mend that file, or move it out of the folder.",
    );
  try {
    await session.open({ toWrite: true });
    const { leftOut } = await importBundles(session, [bundle]);
    if (leftOut.length > 0) await importBundles(session, [noticeOf(bundle, leftOut, folder)]);
  } finally {
    await session.close();
  }
}

/** The command that came first may be a hook's, whose output no one sees, so the report is kept as knowledge. */
function noticeOf(
  bundle: Bundle,
  leftOut: readonly { id: string; reason: string }[],
  folder: string,
): Bundle {
  const notice = {
    file: folder,
    line: 1,
    kind: "knowledge" as const,
    name: "left-out-from-session-wrap",
    description: "What could not be taken in from session-wrap's files",
    body: leftOut.map(({ id, reason }) => `- ${id}: ${reason}`).join("\n"),
  };
  return { ...bundle, tasks: [], decisions: [], states: [], leftOut: [], documents: [notice] };
}
