export type TranscriptPlatform = "claude-code" | "codex" | "gemini-cli";

export interface Todo {
  text: string;
  status: "pending" | "in_progress" | "completed";
  priority?: "high" | "medium" | "low";
}

/** What one transcript holds. Every list and text is bounded, however long the transcript is. */
export interface TranscriptDigest {
  platform: TranscriptPlatform;
  sessionId: string | null;
  cwd: string | null;
  branch: string | null;
  model: string | null;
  title: string | null;
  /** Milliseconds since 1970. */
  startedAt: number | null;
  endedAt: number | null;
  /** What a person typed: the first few prompts and the last few, of `promptCount`. */
  prompts: string[];
  promptCount: number;
  /** The agent's last words of substance, which usually sum up. */
  lastReply: string;
  /** The latest summary that a compaction left. */
  compactionSummary: string;
  todos: Todo[];
  /** As the transcript spells them. Edits that failed are left out. */
  filesModified: string[];
  errors: { error: string; fixedBy: string | null }[];
  /** Sentences of the agent's that read like these. They are only guesses. */
  guesses: Record<"decisions" | "findings" | "questions" | "finished" | "pending", string[]>;
  /** `input` leaves out what was read from or written to the cache. */
  tokens: { input: number; output: number; cacheRead: number; cacheWrite: number };
  /** How full the context was at the last response, and its size where that is recorded. */
  context: { used: number; window: number | null };
  toolCalls: Record<string, number>;
  compactions: number;
  skipped: { unknownRecords: number; unreadableLines: number; halfWrittenLine: boolean };
}
