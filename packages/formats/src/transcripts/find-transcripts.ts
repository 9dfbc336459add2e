import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import type { TranscriptPlatform } from "./digest.js";
import { filesIn, firstString, geminiWorkspace, head, ifReadable } from "./folders.js";
import { fields, parseObject, text } from "./values.js";

const LONGEST_SLUG = 200;

export interface TranscriptSearch {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  workspace: string;
}

export interface FoundTranscript {
  file: string;
  platform: TranscriptPlatform;
  sessionId: string;
  /** Milliseconds since 1970. */
  modifiedAt: number;
}

type Candidate = Omit<FoundTranscript, "modifiedAt">;

/** The main transcripts of sessions started in a workspace, newest first. Only the files' openings are read. */
export function findTranscripts({ home, env, workspace }: TranscriptSearch): FoundTranscript[] {
  const spellings = [
    ...new Set([resolve(workspace), ifReadable(() => realpathSync(workspace)) ?? resolve(workspace)]),
  ];
  return [
    ...claudeCode(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), spellings),
    ...codex(env.CODEX_HOME || join(home, ".codex"), spellings),
    ...geminiCli(join(env.GEMINI_CLI_HOME || home, ".gemini"), spellings),
  ]
    .flatMap((candidate) => {
      const stats = ifReadable(() => statSync(candidate.file));
      return stats?.size ? [{ ...candidate, modifiedAt: Math.floor(stats.mtimeMs) }] : [];
    })
    .sort((one, other) => other.modifiedAt - one.modifiedAt);
}

/** `relative` follows the system's rules for separators and letter case. */
function isOneOf(spellings: string[], path: string | undefined): boolean {
  return !!path && spellings.some((spelling) => relative(spelling, path) === "");
}

function foldersIn(folder: string): string[] {
  return ifReadable(() => readdirSync(folder)) ?? [];
}

function claudeCode(root: string, spellings: string[]): Candidate[] {
  const projects = join(root, "projects");
  const slugs = spellings.map((path) => path.replace(/[^a-zA-Z0-9]/g, "-"));
  return foldersIn(projects)
    .filter((name) => slugs.some((slug) => name.slice(0, LONGEST_SLUG) === slug.slice(0, LONGEST_SLUG)))
    .flatMap((name) => filesIn(join(projects, name), /^(?!agent-).*\.jsonl$/))
    .filter((file) => {
      // Different paths can share a slug, and a file with no `cwd` holds only bookkeeping.
      const cwd = firstString(head(file), "cwd") ?? firstString(head(file, 1 << 22), "cwd");
      return isOneOf(spellings, cwd);
    })
    .map((file) => ({ file, platform: "claude-code", sessionId: basename(file, ".jsonl") }));
}

function codex(root: string, spellings: string[]): Candidate[] {
  return ["sessions", "archived_sessions"]
    .flatMap((folder) => filesIn(join(root, folder), /^rollout-.*\.jsonl$/, 3))
    .flatMap((file): Candidate[] => {
      const cwd = firstString(head(file), "cwd");
      if (cwd !== undefined && !isOneOf(spellings, cwd)) return [];
      const meta = fields(parseObject(head(file, 1 << 18).split("\n", 1)[0] ?? "")?.payload);
      const isMain = isOneOf(spellings, text(meta.cwd)) && !("subagent" in fields(meta.source));
      return isMain ? [{ file, platform: "codex", sessionId: text(meta.id) }] : [];
    });
}

function geminiCli(root: string, spellings: string[]): Candidate[] {
  const names = foldersIn(join(root, "tmp"));
  if (names.length === 0) return [];
  const registered = Object.entries(
    fields(parseObject(head(join(root, "projects.json"), 1 << 20))?.projects),
  );
  const { createHash } = process.getBuiltinModule("node:crypto");
  const own = [
    ...registered.filter(([path]) => isOneOf(spellings, path)).map(([, name]) => name),
    ...spellings.map((path) => createHash("sha256").update(path).digest("hex")),
  ];
  const files = names
    .filter((name) => own.includes(name) || isOneOf(spellings, geminiWorkspace(join(root, "tmp", name))))
    .flatMap((name) => filesIn(join(root, "tmp", name, "chats"), /^session-.*\.jsonl?$/));
  // Resuming an older document continues it in a change log beside it.
  return files
    .filter((file) => !files.includes(`${file}l`))
    .flatMap((file): Candidate[] => {
      const start = head(file);
      const sessionId = firstString(start, "sessionId");
      return sessionId && firstString(start, "kind") !== "subagent"
        ? [{ file, platform: "gemini-cli", sessionId }]
        : [];
    });
}
