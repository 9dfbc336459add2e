import type { NewPitfall } from "../knowledge/types.js";

export interface PendingWork {
  text: string;
  priority: "high" | "medium" | "low";
}

/** `input` leaves out what was read from or written to the cache. */
export interface TokenCounts {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** One conversation, as its file reads now. A text that is only guessed from prose ends in ` (guessed)`. */
export interface Conversation {
  /** Its number, such as `001`. */
  id: string;
  summary: string;
  /** What was asked: the first and last few of `promptCount` prompts. */
  topics: string[];
  decisions: string[];
  finished: string[];
  pending: PendingWork[];
  /** Relative to the workspace, where inside it. */
  filesModified: string[];
  findings: string[];
  /** Each with what fixed it, where that is known. */
  errors: string[];
  openQuestions: string[];
  module: string | null;
  platform: string | null;
  sessionId: string | null;
  model: string | null;
  promptCount: number;
  tokens: TokenCounts;
  toolCalls: Record<string, number>;
  agent: string;
  updatedAt: string;
}

export interface SavedConversation extends Omit<Conversation, "id"> {
  /** Null where the transcript holds no prompt and no work, which adds no conversation. */
  id: string | null;
  /** False if there was nothing new to store. */
  changed: boolean;
  file: string | null;
  /** The transcript that was read. */
  transcript: string | null;
  /** Transcripts that could have been meant, where the caller's words were saved without one. */
  candidates: string[];
  skipped: { unknownRecords: number; unreadableLines: number; halfWrittenLine: boolean };
  /** How full the agent's context was at its last response, and its size where that is recorded. */
  context: { used: number; window: number | null };
  /** How often its context has been compacted. */
  compactions: number;
}

export interface GivenDecision {
  /** The module by default, or else `general`. */
  topic?: string;
  decision: string;
  reasoning: string;
}

export interface SaveOptions {
  /** The transcript file. The caller's own by default. */
  session?: string;
  /** Replaces the one given before. */
  summary?: string;
  /** These also enter the decision log. */
  decisions?: readonly GivenDecision[];
  /** These are also recorded as pitfalls. */
  pitfalls?: readonly NewPitfall[];
  /** Replace those given before. */
  nextSteps?: readonly string[];
  finished?: readonly string[];
  /** Changed files that the transcript does not show. */
  files?: readonly string[];
  module?: string;
}
