export interface Platform {
  id: string;
  /** Variables that it sets for the commands it runs. Any one of them gives it away. */
  markers: readonly string[];
  /** Names of its program or script, without an extension. */
  processNames: readonly string[];
  /** Its npm package, for when it runs as a script with a general name such as `cli.js`. */
  npmPackage?: string;
  pidVariable?: string;
  /** Variables that hold its conversation's id, the most widely shared first. */
  sessionVariables?: readonly string[];
}

/**
 * Variables are inherited, so several platforms' may be set at once. Where no process settles it, the first
 * row wins: Amp sets Claude Code's marker too, Claude Code is the likelier to start another agent, and
 * editors host them all.
 */
export const PLATFORMS: readonly Platform[] = [
  {
    id: "amp",
    markers: ["AMP_CURRENT_THREAD_ID"],
    processNames: ["amp"],
    npmPackage: "@sourcegraph/amp",
    sessionVariables: ["AMP_CURRENT_THREAD_ID"],
  },
  {
    id: "codex",
    markers: ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_CI"],
    processNames: ["codex"],
    sessionVariables: ["CODEX_SESSION_ID", "CODEX_THREAD_ID"],
  },
  {
    id: "gemini-cli",
    // Only hooks get the session id, so it cannot be part of the name.
    markers: ["GEMINI_CLI", "GEMINI_SESSION_ID"],
    processNames: ["gemini"],
    npmPackage: "@google/gemini-cli",
  },
  { id: "opencode", markers: ["OPENCODE"], processNames: ["opencode"] },
  {
    id: "claude-code",
    markers: ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CLAUDE_PID"],
    processNames: ["claude"],
    npmPackage: "@anthropic-ai/claude-code",
    pidVariable: "CLAUDE_PID",
    sessionVariables: ["CLAUDE_CODE_SESSION_ID"],
  },
  { id: "openclaw", markers: ["OPENCLAW_SHELL"], processNames: ["openclaw"] },
  { id: "cline", markers: ["CLINE_ACTIVE"], processNames: ["cline"] },
  { id: "roo-code", markers: ["ROO_ACTIVE"], processNames: [] },
  { id: "antigravity", markers: ["ANTIGRAVITY_AGENT"], processNames: ["agy"] },
  { id: "cursor", markers: ["CURSOR_AGENT"], processNames: ["cursor-agent", "cursor"] },
];
