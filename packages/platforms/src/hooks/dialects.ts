import type { HookMoment } from "./events.js";

export interface HookDialect {
  /** The platform's name for each moment that it has. */
  events: Partial<Record<HookMoment, string>>;
  /** Matches the names of the tools that change files. */
  editTools: string;
  /** Names the folder that the conversation started in, which stays put while the agent's shell moves about. */
  projectVariable?: string;
  /** The moments at which a reply reaches the agent. */
  takesContext: readonly HookMoment[];
  context(event: string, text: string): object;
  deny(reason: string): object;
}

const NESTED_EVENTS = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  "before-edit": "PreToolUse",
  "after-edit": "PostToolUse",
  "turn-end": "Stop",
  "before-compaction": "PreCompact",
  end: "SessionEnd",
};

const NESTED: Omit<HookDialect, "editTools"> = {
  events: NESTED_EVENTS,
  takesContext: ["start", "prompt", "after-edit"],
  context: (hookEventName, additionalContext) => ({
    hookSpecificOutput: { hookEventName, additionalContext },
  }),
  deny: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  }),
};

export const HOOK_DIALECTS = {
  "claude-code": {
    ...NESTED,
    projectVariable: "CLAUDE_PROJECT_DIR",
    editTools: "Edit|Write|MultiEdit|NotebookEdit",
  },
  codex: { ...NESTED, editTools: "Edit|Write|apply_patch" },
  "gemini-cli": {
    ...NESTED,
    // Its PreCompress fires on ordinary turns too, so compaction is read from the transcript instead.
    events: {
      start: "SessionStart",
      prompt: "BeforeAgent",
      "before-edit": "BeforeTool",
      "after-edit": "AfterTool",
      "turn-end": "AfterAgent",
      end: "SessionEnd",
    },
    projectVariable: "GEMINI_PROJECT_DIR",
    editTools: "write_file|replace",
    deny: (reason) => ({ decision: "deny", reason }),
  },
  cursor: {
    events: {
      start: "sessionStart",
      prompt: "beforeSubmitPrompt",
      "before-edit": "preToolUse",
      "after-edit": "postToolUse",
      "turn-end": "stop",
      "before-compaction": "preCompact",
      end: "sessionEnd",
    },
    projectVariable: "CURSOR_PROJECT_DIR",
    editTools: "Write|Edit|StrReplace|Delete",
    takesContext: ["start", "after-edit"],
    context: (_, text) => ({ additional_context: text }),
    deny: (reason) => ({ permission: "deny", agent_message: reason, user_message: reason }),
  },
  copilot: {
    events: {
      start: "sessionStart",
      prompt: "userPromptSubmitted",
      "before-edit": "preToolUse",
      "after-edit": "postToolUse",
      "turn-end": "agentStop",
      "before-compaction": "preCompact",
      end: "sessionEnd",
    },
    editTools: "edit|create|write|str_replace|str_replace_editor|apply_patch",
    takesContext: ["start", "after-edit"],
    context: (_, additionalContext) => ({ additionalContext }),
    deny: (permissionDecisionReason) => ({ permissionDecision: "deny", permissionDecisionReason }),
  },
} satisfies Record<string, HookDialect>;

export type HookedPlatform = keyof typeof HOOK_DIALECTS;
