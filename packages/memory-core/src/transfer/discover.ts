import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { sourcesAt } from "@yardmaster/formats";
import { nativeMemoryFile } from "@yardmaster/platforms";
import { systemCode } from "../errors.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import type { Session, Setting } from "../session.js";
import type { FoundSource } from "./types.js";

const IN_PROJECT = [
  ".beads",
  ".taskmaster",
  "tasks/tasks.json",
  "backlog",
  ".backlog",
  ".ai-memory",
  ".claude/memory",
  ".cursor/memory",
  ".cline/memory",
  ".roo/memory",
  ".claude/skills/context-agent/data",
];
/** These tools keep one folder for all of a user's projects. */
const IN_HOME = [".claude/memory", ".claude/skills/context-agent/data", ".openclaw/workspace"];

/** Other tools' files that could be imported into this project. It opens no store and changes nothing. */
export function discoverSources({ setting }: Session): FoundSource[] {
  const { folder } = setting.location;
  const seen = new Set(existsSync(folder) ? [realpathSync.native(folder)] : []);
  return placesFor(setting).flatMap(({ path, scope }) => {
    if (!existsSync(path) || seen.has(realpathSync.native(path))) return [];
    seen.add(realpathSync.native(path));
    const format = formatAt(path);
    return format === undefined ? [] : [{ id: path, format, scope }];
  });
}

function placesFor({
  home,
  env,
  workspace,
  location,
}: Setting): { path: string; scope: FoundSource["scope"] }[] {
  const workTree = findWorkTree(workspace.path);
  const root = workTree === undefined ? workspace.path : readRepository(workTree).root;
  const native = ["claude-code", "gemini-cli"].flatMap(
    (platform) => nativeMemoryFile(platform, { home, env, root }) ?? [],
  );
  const ofProject = [
    // A worktree lacks what git ignores.
    ...IN_PROJECT.map((path) => join(existsSync(join(workspace.path, path)) ? workspace.path : root, path)),
    ...native.map((file) => dirname(file)),
    join(home, ".session-handoff", "projects", `${location.project}.json`),
  ];
  return [
    ...ofProject.map((path) => ({ path, scope: "project" as const })),
    ...IN_HOME.map((path) => ({ path: join(home, path), scope: "user" as const })),
  ];
}

function formatAt(path: string): string | undefined {
  try {
    return sourcesAt(path)[0]?.format;
  } catch (error) {
    // A folder that cannot be read has nothing to offer.
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}
