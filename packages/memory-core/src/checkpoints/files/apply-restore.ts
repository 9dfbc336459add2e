import {
  chmodSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { systemCode, writeFailure } from "../../errors.js";
import { type BytePath, childOf, onDisk, parentOf, toText } from "./byte-path.js";
import { LINK_MODE, RESTORE_TEMPORARY } from "./disk-file.js";
import type { ObjectStore } from "./object-store.js";
import type { RestorePlan, Write } from "./plan-restore.js";
import { isAsSaved, occupantOf } from "./restore-guards.js";
import type { RestoreOutcome } from "./types.js";

/** A folder that still holds something, or that is in use, stays. */
const FOLDER_STAYS = new Set(["ENOTEMPTY", "EEXIST", "EBUSY", "ENOTDIR"]);

/** Carries out a plan. Each file is checked again just before it is touched, as others may be at work. */
export async function applyRestore(
  workspace: string,
  store: ObjectStore,
  plan: RestorePlan,
): Promise<RestoreOutcome> {
  const { litter, removals, oldFolders, newFolders, writes, folderModes } = plan.steps;
  const outcome: RestoreOutcome = { write: [], remove: [], kept: [...plan.kept] };
  const record = (path: BytePath, list: string[], done: boolean): void => {
    if (done) list.push(toText(path));
    else outcome.kept.push({ path: toText(path), reason: "changed-since-save" });
  };

  for (const path of litter) restoring(path, () => removeIfPresent(workspace, path, unlinkSync));
  for (const { path, before } of removals) {
    const isSaved = isAsSaved(workspace, path, before);
    if (isSaved) restoring(path, () => unlinkSync(onDisk(workspace, path)));
    record(path, outcome.remove, isSaved);
  }
  for (const path of oldFolders) restoring(path, () => removeIfPresent(workspace, path, removeIfEmpty));
  for (const path of newFolders) restoring(path, () => makeFolder(workspace, path, folderModes));

  await store.readBlobs(
    writes.map(({ after }) => after.blob),
    (content, index) => {
      const write = writes[index] as Write;
      const isWritten = restoring(
        write.path,
        () =>
          makeFolder(workspace, parentOf(write.path), folderModes) && replaceFile(workspace, write, content),
      );
      record(write.path, outcome.write, isWritten);
    },
  );
  return outcome;
}

function replaceFile(workspace: string, { path, before, after }: Write, content: Buffer): boolean {
  const temporary = onDisk(workspace, childOf(parentOf(path), RESTORE_TEMPORARY));
  rmSync(temporary, { force: true });
  try {
    if (after.mode === LINK_MODE) symlinkSync(content, temporary);
    else {
      writeFileSync(temporary, content, { flag: "wx", mode: 0o600 });
      chmodSync(temporary, after.mode);
    }
    const losesNothing = before
      ? isAsSaved(workspace, path, before)
      : occupantOf(workspace, path).kind === "none";
    if (losesNothing) renameSync(temporary, onDisk(workspace, path));
    return losesNothing;
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Makes a folder and those above it. False if a link or a file is in the way. */
function makeFolder(workspace: string, path: BytePath, modes: Map<BytePath, number>): boolean {
  if (path === "") return true;
  const occupant = occupantOf(workspace, path);
  if (occupant.kind !== "none") return occupant.kind === "entry" && occupant.stats.isDirectory();
  if (!makeFolder(workspace, parentOf(path), modes)) return false;
  // The owner must be able to fill it.
  const mode = (modes.get(path) ?? 0o700) | 0o700;
  mkdirSync(onDisk(workspace, path), { mode });
  // The umask may have withheld some bits; an inherited set-group-id bit stays.
  const made = lstatSync(onDisk(workspace, path)).mode;
  if ((made & 0o777) !== mode) chmodSync(onDisk(workspace, path), (made & 0o7000) | mode);
  return true;
}

function removeIfPresent(workspace: string, path: BytePath, remove: (path: string | Buffer) => void): void {
  if (occupantOf(workspace, path).kind === "entry") remove(onDisk(workspace, path));
}

function removeIfEmpty(folder: string | Buffer): void {
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!FOLDER_STAYS.has(systemCode(error) ?? "")) throw error;
  }
}

function restoring<Result>(path: BytePath, step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    throw writeFailure(
      `Could not restore ${JSON.stringify(toText(path))}`,
      cause,
      "Check the folder's permissions, then restore again.",
    );
  }
}
