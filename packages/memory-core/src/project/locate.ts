import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { badInput } from "../input/limits.js";
import { checkName } from "../input/text.js";
import type { Database } from "./database.js";
import { findWorkTree, type Repository, readRepository } from "./git-layout.js";
import { storeFile } from "./memory-folder.js";
import {
  folderName,
  listProjects,
  type ProjectIdentity,
  projectsFolder,
  type RegisteredProject,
  readProject,
} from "./registry.js";
import type { Environment, MemoryLocation, Workspace } from "./types.js";
import { fingerprintOf } from "./workspace.js";

export interface Located extends MemoryLocation {
  /** What to record in the folder when it is opened, if the record there is missing or out of date. */
  identity?: ProjectIdentity;
  /** Where the store is on a server. */
  database?: Database | undefined;
  /** What `folder` would be without a server. */
  usualFolder?: string;
}

export interface LocateOptions {
  home: string;
  workspace: Workspace;
  env: Environment;
}

function repositoryOf(workspace: Workspace): Repository | undefined {
  const workTree = findWorkTree(workspace.path);
  return workTree === undefined ? undefined : readRepository(workTree);
}

function nameOf(root: string): string {
  // A bare repository is commonly `api.git` or `api/.bare`.
  return basename(basename(root) === ".bare" ? dirname(root) : root).replace(/\.git$/, "");
}

export function locateByName(name: string, home: string): Located {
  const projects = listProjects(home, name);
  const byFolder = projects.filter((project) => basename(project.folder) === name);
  const [match, ...others] =
    byFolder.length > 0 ? byFolder : projects.filter(({ identity }) => identity.name === name);
  if (match !== undefined && others.length > 0) {
    const choices = [match, ...others].map(
      ({ folder, identity }) => `${basename(folder)} (${identity.root})`,
    );
    throw badInput(`Several projects are called ${name}.`, `Pick one of these: ${choices.join(", ")}.`);
  }
  if (match !== undefined)
    return { project: match.identity.name, folder: match.folder, source: "named project" };
  return {
    project: checkName("project name", name),
    folder: join(projectsFolder(home), folderName(name, name)),
    source: "named project",
    identity: { name, root: null, fingerprint: null, firstCommit: null, origin: null },
  };
}

/** Finds the memory of the project that `workspace` belongs to. It writes nothing. */
export async function locateByWorkspace({ home, workspace, env }: LocateOptions): Promise<Located> {
  const repository = repositoryOf(workspace);
  const root = repository?.root ?? workspace.path;
  const name = nameOf(root);
  const fingerprint = fingerprintOf(root);
  const usualFolder = join(projectsFolder(home), folderName(name, root));
  const isThisFolder = ({ identity }: RegisteredProject): boolean =>
    fingerprint === null ? identity.root === root : identity.fingerprint === fingerprint;

  const usual = readProject(usualFolder);
  const projects = usual !== undefined && isThisFolder(usual) ? [usual] : listProjects(home, name);
  const known = projects.find(isThisFolder);
  if (known?.identity.root === root && (known.identity.firstCommit !== null || !repository?.hasHistory)) {
    return { project: name, folder: known.folder, source: "default" };
  }

  const checkedIn = join(root, ".ai-memory");
  const hasCheckedIn = statSync(checkedIn, { throwIfNoEntry: false })?.isDirectory() === true;
  const local: Located = { project: name, folder: checkedIn, source: ".ai-memory" };
  if (known === undefined && hasCheckedIn && existsSync(storeFile(checkedIn)) && usual === undefined)
    return local;

  const lineage = await (await import("./lineage.js")).readLineage(repository, env);
  const identity: ProjectIdentity = { name, root, fingerprint, ...lineage };
  const earlier = known ?? findEarlierSelf(projects, identity);
  if (earlier === undefined && hasCheckedIn) return local;
  const freeFolder =
    usual === undefined
      ? usualFolder
      : join(projectsFolder(home), folderName(name, `${root} ${fingerprint}`));
  return { project: name, folder: earlier?.folder ?? freeFolder, source: "default", identity };
}

/** The record of this same project from before it was cloned afresh in place, or copied to another disk. */
function findEarlierSelf(projects: RegisteredProject[], now: ProjectIdentity): RegisteredProject | undefined {
  const inPlace = projects.find(
    ({ identity }) =>
      identity.root === now.root &&
      (!identity.firstCommit ||
        identity.firstCommit === now.firstCommit ||
        (identity.origin !== null && identity.origin === now.origin)),
  );
  if (inPlace !== undefined || !now.firstCommit) return inPlace;
  const moved = projects.filter(
    ({ identity }) =>
      identity.firstCommit === now.firstCommit &&
      identity.origin === now.origin &&
      identity.root !== null &&
      !existsSync(identity.root),
  );
  return moved.length === 1 ? moved[0] : undefined;
}
