/** A point in an agent's conversation. */
export interface HookRequest {
  moment: "start" | "prompt" | "before-edit" | "after-edit" | "turn-end" | "before-compaction" | "end";
  sessionId?: string | undefined;
  transcript?: string | undefined;
  /** Why the conversation started, such as `startup` or `compact`. */
  source?: string | undefined;
  model?: string | undefined;
  /** The files of an edit. */
  files: readonly string[];
  /** Whether a reply can add to what the agent reads. */
  takesContext: boolean;
}

export interface HookResponse {
  context?: string;
  /** Refuses the edit, for this reason. */
  deny?: string;
  /** What went wrong without stopping the rest. */
  troubles?: string[];
}

export interface CommitVerdict {
  /** `unsure`: the store could not be read, and the settings allow the commit all the same. */
  verdict: "clear" | "unsure";
  cause?: string;
}
