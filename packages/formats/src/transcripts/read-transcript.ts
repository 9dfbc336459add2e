import { basename, dirname, join, relative } from "node:path";
import { FormatError } from "../format-error.js";
import type { TranscriptDigest } from "./digest.js";
import { filesIn, firstString, geminiWorkspace, head, ifReadable } from "./folders.js";
import { type FileState, readFile, type TextRules } from "./read-file.js";
import { toDigest } from "./to-digest.js";

/** Raise it when the notes change shape or meaning: a state of another version is not resumed. */
const STATE_VERSION = 1;
/** Any further subagents are read afresh each time, which keeps the state bounded. */
const REMEMBERED_SUBAGENTS = 100;
const SUBAGENT_FILE = /^agent-.*\.jsonl$/;

/** Plain JSON to store and hand back unchanged. Its texts have been cleaned. */
export interface TranscriptState {
  version: number;
  main: FileState;
  subagents: Record<string, FileState>;
}

export interface ReadOptions extends TextRules {
  /** The state from an earlier read of this file, so that only what was added is read. */
  resume?: TranscriptState;
}

/** Reads a Claude Code, Codex or Gemini CLI transcript in bounded memory. */
export async function readTranscript(
  file: string,
  { resume, ...rules }: ReadOptions = {},
): Promise<{ digest: TranscriptDigest; state: TranscriptState }> {
  const earlier = resume?.version === STATE_VERSION ? resume : undefined;
  const main = readFile(file, earlier?.main, rules);
  const subagents = subagentFiles(file, main).flatMap((path): [string, FileState][] => {
    const name = relative(dirname(file), path);
    const state = readSubagent(path, earlier?.subagents[name], rules);
    return state ? [[name, state]] : [];
  });
  const digest = toDigest(
    main.platform,
    main.notes,
    subagents.map(([, { notes }]) => notes),
    main.halfWritten,
  );
  if (main.platform === "gemini-cli") digest.cwd = geminiWorkspace(dirname(dirname(file))) || null;
  const remembered = Object.fromEntries(subagents.slice(0, REMEMBERED_SUBAGENTS));
  return { digest, state: { version: STATE_VERSION, main, subagents: remembered } };
}

function subagentFiles(file: string, { platform, notes: { sessionId } }: FileState): string[] {
  const folder = dirname(file);
  if (platform === "codex" || SUBAGENT_FILE.test(basename(file)) || !/^[\w-]+$/.test(sessionId)) return [];
  if (platform === "gemini-cli") return filesIn(join(folder, sessionId), /\.jsonl$/);
  const homes = new Set([sessionId, basename(file, ".jsonl")]);
  return [
    ...[...homes].flatMap((home) => filesIn(join(folder, home, "subagents"), SUBAGENT_FILE, 3)),
    ...filesIn(folder, SUBAGENT_FILE).filter((path) => firstString(head(path), "sessionId") === sessionId),
  ];
}

/** A subagent that has only just started has no whole record yet. */
function readSubagent(file: string, earlier: FileState | undefined, rules: TextRules): FileState | undefined {
  try {
    return ifReadable(() => readFile(file, earlier, rules));
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
