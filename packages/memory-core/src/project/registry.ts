import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode, YardmasterError } from "../errors.js";
import { randomWord, shortHash } from "../store/ids.js";
import { hasEntry, unwritableFolder, writingIn } from "./memory-folder.js";

const IDENTITY_FILE = "project.json";

/** What a memory folder in the default location remembers of the checkout that it belongs to. */
export interface ProjectIdentity {
  name: string;
  /** Null for a project that was only ever picked by name. */
  root: string | null;
  fingerprint: string | null;
  /** The repository's first commit, which survives a copy to another disk. Empty if git would not say. */
  firstCommit: string | null;
  origin: string | null;
}

export interface RegisteredProject {
  folder: string;
  identity: ProjectIdentity;
}

export function projectsFolder(home: string): string {
  return join(home, ".claude", "memory", "projects");
}

/** A readable folder name that `key` keeps apart from namesakes. */
export function folderName(name: string, key: string): string {
  return `${stemOf(name)}-${shortHash(key)}`;
}

function stemOf(name: string): string {
  const readable = name.replace(/[^\w.\u00a1-\ud7ff-]+/g, "-").replace(/^[.-]+/, "");
  return readable.slice(0, 60) || "project";
}

export function readProject(folder: string): RegisteredProject | undefined {
  const file = join(folder, IDENTITY_FILE);
  try {
    const identity = JSON.parse(readFileSync(file, "utf8").trim());
    if (typeof identity?.name !== "string") throw new Error("it names no project");
    return { folder, identity };
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    if (code !== undefined) throw unwritableFolder(folder, error);
    throw new YardmasterError(
      "FAILED",
      `${file} is damaged, so it is unknown whose memory this is: ${(error as Error).message}.`,
      `Repair the file, or set YD_MEMORY=${folder} if this project's memory is there.`,
      { cause: error },
    );
  }
}

/** The projects on record. A record that cannot be read is an error only if it may be that of `wanted`. */
export function listProjects(home: string, wanted: string): RegisteredProject[] {
  const parent = projectsFolder(home);
  if (!hasEntry(parent)) return [];
  return readdirSync(parent).flatMap((name) => {
    try {
      return readProject(join(parent, name)) ?? [];
    } catch (error) {
      if (name === wanted || name.replace(/-[^-]*$/, "") === stemOf(wanted)) throw error;
      return [];
    }
  });
}

export function registerProject({ folder, identity }: RegisteredProject): void {
  writingIn(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const partial = join(folder, `${IDENTITY_FILE}.${randomWord(8)}`);
    writeFileSync(partial, `${JSON.stringify(identity, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(partial, join(folder, IDENTITY_FILE));
  });
}
