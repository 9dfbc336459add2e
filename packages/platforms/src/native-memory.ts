import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

interface Place {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  /** The project's main checkout. */
  root: string;
}

/** Past this, Claude Code adds a digest of its own to the folder's name. */
const LONGEST_CLAUDE_SLUG = 200;

const MEMORY_FILES: Record<string, (place: Place) => string | undefined> = {
  "claude-code": ({ home, env, root }) => {
    const slug = root.replace(/[^a-zA-Z0-9]/g, "-");
    if (slug.length > LONGEST_CLAUDE_SLUG) return undefined;
    return join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects", slug, "memory", "MEMORY.md");
  },
  "gemini-cli": ({ home, env, root }) => {
    const folder = join(env.GEMINI_CLI_HOME || home, ".gemini");
    const registry = join(folder, "projects.json");
    const key = process.platform === "win32" ? root.toLowerCase() : root;
    const id: unknown = existsSync(registry)
      ? JSON.parse(readFileSync(registry, "utf8")).projects?.[key]
      : undefined;
    return typeof id === "string" ? join(folder, "tmp", id, "memory", "MEMORY.md") : undefined;
  },
  openclaw: ({ home }) => join(home, ".openclaw", "workspace", "MEMORY.md"),
};

/** The file that a platform loads as its own memory of a project, where it has one that may be edited. */
export function nativeMemoryFile(platform: string, place: Place): string | undefined {
  return Object.hasOwn(MEMORY_FILES, platform) ? MEMORY_FILES[platform]?.(place) : undefined;
}
