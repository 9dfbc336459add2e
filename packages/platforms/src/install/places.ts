import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { findProgram } from "../find-program.js";
import type { Machine, Paths, Scope, Target } from "./types.js";

/** The folders that a variable or the system moves, the most particular first. */
function movedFolders({ home, env, os }: Machine): [prefix: string, folder: string | undefined][] {
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  const apps: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(home, "Library", "Application Support"),
    win32: env.APPDATA || join(home, "AppData", "Roaming"),
  };
  return [
    ["~apps", apps[os] ?? config],
    ["~/.claude.json", env.CLAUDE_CONFIG_DIR && join(env.CLAUDE_CONFIG_DIR, ".claude.json")],
    ["~/.claude", env.CLAUDE_CONFIG_DIR],
    ["~/.codex", env.CODEX_HOME],
    ["~/.gemini", env.GEMINI_CLI_HOME && join(env.GEMINI_CLI_HOME, ".gemini")],
    ["~/.config", config],
    ["~", home],
  ];
}

function expand(path: string, machine: Machine): string {
  for (const [prefix, folder] of movedFolders(machine))
    if (folder && `${path}/`.startsWith(`${prefix}/`)) return resolve(folder + path.slice(prefix.length));
  return join(machine.workspace, path);
}

export function fileFor(paths: Paths | undefined, scope: Scope, machine: Machine): string | undefined {
  const candidates = [paths?.[scope] ?? []].flat().map((path) => expand(path, machine));
  return candidates.find((file) => existsSync(file)) ?? candidates.at(-1);
}

export function isPresent({ signs, program }: Target, machine: Machine): boolean {
  return (
    signs.some((sign) => isSign(expand(sign, machine))) ||
    (!!program && findProgram(program, machine) !== undefined)
  );
}

/** Our own memory is in ~/.claude, which is no sign of Claude Code. */
function isSign(path: string): boolean {
  return existsSync(path) && !(statSync(path).isDirectory() && readdirSync(path).join() === "memory");
}
