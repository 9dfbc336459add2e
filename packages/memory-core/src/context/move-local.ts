import { cpSync, existsSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { INDEX_FILE } from "../documents/working-copy/layout.js";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import { keepOutOfGit, prepareMemoryFolder, storeFile, writingIn } from "../project/memory-folder.js";
import { Session } from "../session.js";
import { withStoreToItself } from "../store/sqlite/exclusive.js";
import type { Whereabouts } from "./types.js";

/** Personal, or made from transcripts, and so not for a repository unless someone says so. */
const PRIVATE_FILES = ["/user_*.md", "/conversations/", "/daily/"];

export async function whereabouts(session: Session): Promise<Whereabouts> {
  await session.open({ toWrite: true });
  const {
    location: { project, folder, source },
    workspace,
  } = session.setting;
  return { project, folder, source, workspace: workspace.path, movedFrom: null };
}

/** Moves the memory to `.ai-memory/` in the main checkout. The session must not have opened it yet. */
export async function moveToCheckout(session: Session): Promise<Whereabouts> {
  const { location, workspace } = session.setting;
  const workTree = findWorkTree(workspace.path);
  const folder = join(workTree === undefined ? workspace.path : readRepository(workTree).root, ".ai-memory");
  const isElsewhere = location.folder !== folder;
  if (location.database !== undefined)
    throw badInput(
      "This project's store is on a server, so there is none to move.",
      "YD_MEMORY chooses the folder for its Markdown files.",
    );
  if (isElsewhere && location.source !== "default") {
    throw badInput(
      `The memory is at ${location.folder} because ${location.source === "YD_MEMORY" ? "YD_MEMORY" : "--project"} says so.`,
      "Leave that out, or move the folder yourself.",
    );
  }
  if (isElsewhere && session.exists && existsSync(storeFile(folder))) {
    throw new YardmasterError(
      "ALREADY_EXISTS",
      `${folder} has a store of its own.`,
      "Move that one away first; neither was changed.",
    );
  }
  const hasMoved = isElsewhere && session.exists;
  prepareMemoryFolder(folder, workspace.path);
  keepOutOfGit(folder, PRIVATE_FILES);
  if (hasMoved)
    await withStoreToItself(storeFile(location.folder), () =>
      writingIn(folder, () => carryOver(location.folder, folder)),
    );
  else if (isElsewhere && existsSync(location.folder))
    writingIn(folder, () => carryFiles(location.folder, folder));
  if (isElsewhere) rmSync(location.folder, { recursive: true, force: true });

  const moved = new Session(
    { ...session.setting, location: { project: location.project, folder, source: ".ai-memory" } },
    session.caller,
  );
  return {
    ...(await whereabouts(moved).finally(() => moved.close())),
    movedFrom: hasMoved ? location.folder : null,
  };
}

/** The old folder stays in use until its project record goes, which is last. */
function carryOver(from: string, to: string): void {
  carryFiles(from, to);
  cpSync(storeFile(from), `${storeFile(to)}.partial`);
  renameSync(`${storeFile(to)}.partial`, storeFile(to));
  rmSync(join(from, "project.json"), { force: true });
}

function carryFiles(from: string, to: string): void {
  const leftBehind = [".gitignore", "project.json", INDEX_FILE];
  const store = storeFile(from);
  const isCarried = (path: string): boolean => {
    const name = relative(from, path);
    // The ledger describes the old files, and the store goes last.
    return !(
      path.startsWith(store) ||
      name.includes("files.db") ||
      (leftBehind.includes(name) && (name !== INDEX_FILE || existsSync(join(to, name))))
    );
  };
  // A file that is there already stays. It is then merged with the stored text, like any edit.
  cpSync(from, to, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    filter: isCarried,
  });
}
