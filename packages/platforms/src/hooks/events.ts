/** The points in a conversation that hooks act on, whatever a platform calls them. */
export type HookMoment =
  "start" | "prompt" | "before-edit" | "after-edit" | "turn-end" | "before-compaction" | "end";

export interface HookEvent {
  moment: HookMoment;
  sessionId: string | undefined;
  transcript: string | undefined;
  cwd: string | undefined;
  /** Why the conversation started, such as `startup` or `compact`. */
  source: string | undefined;
  model: string | undefined;
  /** The files of an edit, as the platform spelt them. */
  files: string[];
  /** Whether a reply can add to what the agent reads. */
  takesContext: boolean;
}

export interface HookReply {
  context?: string;
  /** Refuses the edit, for this reason. */
  deny?: string;
}
