import type { HookedPlatform } from "../hooks/dialects.js";
import type { Edit } from "./edits/types.js";

export type Scope = "project" | "global";

/**
 * Where a file goes in each scope: relative to the project, or starting with `~`. Of several paths, the first
 * that exists is taken, or else the last.
 */
export type Paths = Partial<Record<Scope, string | readonly string[]>>;

export type McpShape = "standard" | "vscode" | "copilot" | "amp" | "opencode" | "openclaw" | "codex";

/** One row of the table of platforms. */
export interface Target {
  id: string;
  /** Files and folders, any of which shows that it is in use. */
  signs: readonly string[];
  program?: string;
  instructions?: Paths & { frontMatter?: string };
  /** A YAML file whose `read` list must name the instructions. */
  readList?: Paths;
  skills?: Paths;
  mcp?: readonly (Paths & { shape?: McpShape })[];
  hooks?: Paths & { dialect: HookedPlatform };
  /** The list of folders that its sandbox may write to. */
  sandbox?: Paths & { list: string[] };
  /** What to say when the memory is outside the project, and allowing it may not be enough. */
  sandboxAdvice?: string;
  /** What only the user can do. */
  advice?: string;
}

export interface Machine {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  os: NodeJS.Platform;
  workspace: string;
}

export interface Wiring {
  scope: Scope;
  /** The program and script that run `yd`. */
  launcher: readonly string[];
  /** The file of `YD_` variables, if there are any. */
  settingsFile: string | undefined;
  /** The folder that a sandbox must allow, unless it is in the project. */
  memoryFolder: string | undefined;
}

export type Purpose =
  "instructions" | "skill" | "MCP server" | "hooks" | "sandbox" | "settings" | "git guard";

/** One thing to add to one file. */
export interface Piece {
  file: string;
  purpose: Purpose;
  edit: Edit;
  /** What a new file starts from. */
  opening: string;
}
