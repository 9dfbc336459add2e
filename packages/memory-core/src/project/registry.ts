import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode, YardmasterError } from "../errors.js";
import { randomWord, shortHash } from "../store/ids.js";
import { writingIn } from "./memory-folder.js";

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
  return `${
    name
      .replace(/[^\w.\u00a1-\ud7ff-]+/g, "-")
      .replace(/^[.-]+/, "")
      .slice(0, 60) || "project"
  }-${shortHash(key)}`;
}

export function readProject(folder: string): RegisteredProject | undefined {
  const file = join(folder, IDENTITY_FILE);
  try {
    return { folder, identity: JSON.parse(readFileSync(file, "utf8")) };
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return undefined;
    throw new YardmasterError(
      "FAILED",
      `${file} cannot be read, so it is unknown whose memory this is: ${(error as Error).message}`,
      "Make it readable, or delete it: it is written again on next use.",
      { cause: error },
    );
  }
}

export function listProjects(home: string): RegisteredProject[] {
  const parent = projectsFolder(home);
  if (!existsSync(parent)) return [];
  return readdirSync(parent).flatMap((name) => readProject(join(parent, name)) ?? []);
}

export function registerProject({ folder, identity }: RegisteredProject): void {
  writingIn(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const partial = join(folder, `${IDENTITY_FILE}.${randomWord(8)}`);
    writeFileSync(partial, `${JSON.stringify(identity, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(partial, join(folder, IDENTITY_FILE));
  });
}
