import { join, resolve } from "node:path";
import {
  guardPiece,
  type Machine,
  type Piece,
  piecesFor,
  type Scope,
  type Target,
  type Wiring,
} from "@yardmaster/platforms/install";
import { runGit } from "../git/run-git.js";
import { badInput } from "../input/limits.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import { isWithin } from "../project/memory-folder.js";
import { folderName, projectsFolder } from "../project/registry.js";
import { variablesFor } from "../project/variables.js";
import type { Setting } from "../session.js";
import { type Installation, ownerOf, setupFolder } from "./ledger.js";

export const GIT = "git";

/** An installation, and what it should consist of. */
export interface Wish {
  installation: Installation;
  pieces: Piece[];
}

export function machineOf({ home, env, workspace }: Setting): Machine {
  return { home, env, os: process.platform, workspace: workspace.path };
}

/** What chose this memory, for the hooks and servers that get no variables from their platform. */
export function variablesOf({ env, location }: Setting): Record<string, string> {
  const { source, project } = location;
  return {
    ...(source === "YD_MEMORY" && variablesFor(location)),
    ...(source === "named project" && { YD_PROJECT: project }),
    ...(env.YD_DATABASE_URL && { YD_DATABASE_URL: env.YD_DATABASE_URL }),
  };
}

function installationOf(
  setting: Setting,
  platform: string,
  root: string | null,
  launcher: readonly string[],
): Installation {
  const name = `${folderName(platform, ownerOf({ platform, root }))}.json`;
  const isNeeded = Object.keys(variablesOf(setting)).length > 0;
  return {
    platform,
    root,
    launcher,
    settingsFile: isNeeded ? join(setupFolder(setting.home), name) : undefined,
  };
}

function settingsPieces(setting: Setting, { settingsFile: file }: Installation): Piece[] {
  if (file === undefined) return [];
  return Object.entries(variablesOf(setting)).map(([name, value]) => ({
    file,
    purpose: "settings",
    opening: "{}\n",
    edit: { kind: "json", path: [name], value },
  }));
}

/** The user's settings serve every project, so they allow the folder that holds all their memories. */
function folderToAllow({ home, location, workspace }: Setting, scope: Scope): string | undefined {
  if (scope === "global") return location.source === "YD_MEMORY" ? location.folder : projectsFolder(home);
  return isWithin(workspace.path, location.folder) ? undefined : location.folder;
}

export function platformWish(
  setting: Setting,
  target: Target,
  scope: Scope,
  launcher: readonly string[],
): Wish & { wiring: Wiring } {
  const root = scope === "global" ? null : setting.workspace.path;
  const installation = installationOf(setting, target.id, root, launcher);
  const wiring = { ...installation, scope, memoryFolder: folderToAllow(setting, scope) };
  const pieces = piecesFor(target, wiring, machineOf(setting));
  const startsCommands = pieces.some(({ purpose }) => purpose === "MCP server" || purpose === "hooks");
  if (!startsCommands) installation.settingsFile = undefined;
  return { installation, wiring, pieces: [...settingsPieces(setting, installation), ...pieces] };
}

export async function guardWish(setting: Setting, launcher: readonly string[]): Promise<Wish> {
  const top = findWorkTree(setting.workspace.path);
  if (top === undefined)
    throw badInput(`${setting.workspace.path} is not in a git repository.`, "Leave out --git-guard.");
  const { commonFolder, root } = readRepository(top);
  const words = ["config", "--null", "--type=path", "--get-all", "core.hooksPath"];
  const { stdout } = await runGit(words, { cwd: top, env: setting.env, userConfig: true });
  // The last value is the one with which runGit turns hooks off.
  const configured = stdout.toString().split("\0").slice(0, -2).at(-1);
  const folder = configured ? resolve(top, configured) : join(commonFolder, "hooks");
  const isOwn = [top, root, commonFolder].some((own) => isWithin(own, folder));
  // A hooks folder among the project's files is each worktree's own.
  const isPerWorktree = isWithin(top, folder) && !isWithin(commonFolder, folder);
  const installation = installationOf(setting, GIT, isPerWorktree ? top : root, launcher);
  const file = join(folder, "pre-commit");
  const guard = guardPiece(file, installation, isOwn ? undefined : commonFolder);
  return { installation, pieces: [...settingsPieces(setting, installation), guard] };
}
