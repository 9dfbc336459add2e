import type { Todo, TranscriptDigest } from "./digest.js";

/**
 * A text stays whole and raw while a read goes on. Most are pushed out by later ones; those left at the end
 * are cleaned, then shortened, and so become strings. Nothing raw outlives a read.
 */
export type Kept = string | { raw: string };

/** A text with a fingerprint of its raw form, by which it is compared. */
export interface Keyed {
  key: number;
  text: Kept;
}

export type Tokens = TranscriptDigest["tokens"];
export type GuessKind = keyof TranscriptDigest["guesses"];

export interface Call {
  kind: "command" | "edit" | "todo" | "other";
  tool: string;
  /** The command, the files or the to-do. */
  targets: Keyed[];
  /** Equal for two tries at the same thing. */
  goal: number;
  /** It only reads, so it cannot have fixed anything. */
  looksOnly: boolean;
}

export interface Failure {
  call: Call;
  output: Kept;
  /** The latest edits and commands that worked after it. */
  since: Call[];
  fixedBy: Call | null;
}

/** Where in the conversation something was said: after how many prompts and replies. */
export interface Moment {
  turn: number;
  reply: number;
}

export interface Guess extends Moment {
  text: string;
}

export interface NotedTodo extends Omit<Todo, "text"> {
  id: string;
  text: Kept;
}

/** All that is remembered of one file, as bounded, plain JSON. */
export interface Notes {
  sessionId: string;
  cwd: string;
  model: string;
  branch: Kept;
  title: Kept;
  titleIsChosen: boolean;
  startedAt: string;
  endedAt: string;
  prompts: { turn: number; text: Kept }[];
  promptCount: number;
  lastReply: { text: Kept; weight: number; turn: number };
  replyCount: number;
  /** Replies that no guesses have been drawn from yet. */
  freshReplies: (Moment & { raw: string })[];
  guesses: Record<GuessKind, Guess[]>;
  compactionSummary: Kept;
  compactions: number;
  todos: NotedTodo[];
  files: Keyed[];
  openCalls: { id: string; call: Call }[];
  failures: Failure[];
  toolCalls: Record<string, number>;
  tokens: Tokens;
  /** What has been counted for the latest responses, which may be written again. */
  responses: { id: string; tokens: Tokens }[];
  context: TranscriptDigest["context"];
  unknownRecords: number;
  unreadableLines: number;
  codex: { forked: boolean; inherited: boolean; firstOwnOrdinal: number; total: Tokens };
  gemini: { seen: number[]; turns: { id: number; text: number; before: number }[]; snapshot: number };
}

export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
}

export function noGuesses<Item>(): Record<GuessKind, Item[]> {
  return { decisions: [], findings: [], questions: [], finished: [], pending: [] };
}

export function blankNotes(): Notes {
  return {
    sessionId: "",
    cwd: "",
    model: "",
    branch: "",
    title: "",
    titleIsChosen: false,
    startedAt: "",
    endedAt: "",
    prompts: [],
    promptCount: 0,
    lastReply: { text: "", weight: 0, turn: 0 },
    replyCount: 0,
    freshReplies: [],
    guesses: noGuesses(),
    compactionSummary: "",
    compactions: 0,
    todos: [],
    files: [],
    openCalls: [],
    failures: [],
    toolCalls: {},
    tokens: noTokens(),
    responses: [],
    context: { used: 0, window: null },
    unknownRecords: 0,
    unreadableLines: 0,
    codex: { forked: false, inherited: false, firstOwnOrdinal: 0, total: noTokens() },
    gemini: { seen: [], turns: [], snapshot: 0 },
  };
}
