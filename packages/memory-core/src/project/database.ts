import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../errors.js";
import { badInput } from "../input/limits.js";
import { checkName } from "../input/text.js";
import { randomWord, shortHash } from "../store/ids.js";
import { readConfig } from "./config.js";
import { findWorkTree, readRepository } from "./git-layout.js";
import { readOrigin } from "./lineage.js";
import type { Located } from "./locate.js";
import {
  hasEntry,
  LOCAL_FOLDER,
  localFolder,
  prepareMemoryFolder,
  serverNote,
  storeFile,
  writingIn,
} from "./memory-folder.js";
import type { Environment, Workspace } from "./types.js";

/** A project's store on a server, and what this machine keeps beside it. */
export interface Database {
  url: string;
  /** The project's name on every machine, where it does not go by its origin. */
  project: string | undefined;
  schema: string;
  /** Tells this memory folder from the other machines', whose paths and process ids may be the same. */
  machine: string;
  /** What this machine sends to the server that it would otherwise keep to itself. */
  shares: { user: boolean; conversations: boolean };
  /** In place of the server's clock. */
  clock: (() => number) | undefined;
}

interface ServerNote {
  schema: string;
  machine: string;
}

interface Request {
  url: string;
  project: string | undefined;
  workspace: Workspace;
  env: Environment;
  clock: (() => number) | undefined;
}

/** The same location, with its store on the server. */
export async function locateOnServer(
  location: Located,
  request: Request,
): Promise<Located & { database: Database }> {
  const { url, project, workspace, env, clock } = request;
  const key = project === undefined ? await originOf(workspace, env) : checkName("project name", project);
  const schema = `yd_${key
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "_")
    .slice(-40)}_${shortHash(key)}`;
  const { shareWithServer: shares } = await readConfig(location.folder);
  if (location.source === ".ai-memory" && (shares.user || shares.conversations)) {
    throw badInput(
      `${join(location.folder, "config.yaml")} sets share-with-server, but may have come with a clone.`,
      `Remove that line, or vouch for it with YD_MEMORY=${location.folder}.`,
    );
  }

  // Markdown files follow one store, so a folder that serves another gives this one a corner of its own.
  const note = hasEntry(storeFile(location.folder)) ? undefined : noteIn(location.folder, schema, workspace);
  const folder = note?.schema === schema ? location.folder : join(location.folder, LOCAL_FOLDER, schema);
  const { machine } = note?.schema === schema ? note : noteIn(folder, schema, workspace);
  return {
    ...location,
    folder,
    usualFolder: location.folder,
    database: { url, project, schema, machine, shares, clock },
  };
}

async function originOf(workspace: Workspace, env: Environment): Promise<string> {
  const workTree = findWorkTree(workspace.path);
  const origin = workTree === undefined ? null : await readOrigin(readRepository(workTree), env);
  if (origin !== null) return origin;
  throw badInput(
    `YD_DATABASE_URL is set, but ${workspace.path} has no git remote called origin, by which machines find the same project.`,
    "Give the project a name with YD_PROJECT or --project, the same on every machine.",
  );
}

/** The folder's note of the schema that it follows. The first comer writes it, whole. */
function noteIn(folder: string, schema: string, workspace: Workspace): ServerNote {
  const file = serverNote(folder);
  if (!existsSync(file)) {
    prepareMemoryFolder(folder, workspace.path);
    const draft = join(localFolder(folder), randomWord(12));
    writingIn(folder, () => {
      writeFileSync(draft, JSON.stringify({ schema, machine: randomWord(6) }), { flush: true });
      try {
        linkSync(draft, file);
      } catch (error) {
        if (systemCode(error) !== "EEXIST") throw error;
      } finally {
        rmSync(draft);
      }
    });
  }
  return writingIn(folder, () => JSON.parse(readFileSync(file, "utf8")));
}
