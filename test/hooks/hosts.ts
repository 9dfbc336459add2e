import type { RunOptions, Sandbox } from "../support/sandbox.js";

type Moment = "start" | "prompt" | "before" | "after" | "compact" | "stop";

/** Each platform as its documentation describes it, written apart from the product's own table. */
export interface Host {
  id: string;
  events: Partial<Record<Moment, string>>;
  common(session: string, transcript: string, cwd: string): object;
  edit(file: string): object;
  // biome-ignore lint/suspicious/noExplicitAny: each platform has its own shape
  context(reply: any): string;
  denial(reason: unknown): object;
}

const claude: Host = {
  id: "claude-code",
  events: {
    start: "SessionStart",
    prompt: "UserPromptSubmit",
    before: "PreToolUse",
    after: "PostToolUse",
    compact: "PreCompact",
    stop: "Stop",
  },
  common: (session_id, transcript_path, cwd) => ({ session_id, transcript_path, cwd }),
  edit: (file_path) => ({ tool_name: "Edit", tool_input: { file_path } }),
  context: (reply) => reply.hookSpecificOutput.additionalContext,
  denial: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  }),
};

export const HOSTS: Host[] = [
  claude,
  {
    ...claude,
    id: "codex",
    edit: (file) => ({
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n*** Update File: ${file}\n@@\n+x\n*** End Patch` },
    }),
  },
  {
    ...claude,
    id: "gemini-cli",
    events: {
      start: "SessionStart",
      prompt: "BeforeAgent",
      before: "BeforeTool",
      after: "AfterTool",
      compact: "PreCompress",
      stop: "AfterAgent",
    },
    edit: (file_path) => ({ tool_name: "replace", tool_input: { file_path } }),
    denial: (reason) => ({ decision: "deny", reason }),
  },
  {
    id: "cursor",
    events: {
      start: "sessionStart",
      before: "preToolUse",
      after: "postToolUse",
      compact: "preCompact",
      stop: "stop",
    },
    common: (conversation_id, transcript_path, cwd) => ({
      conversation_id,
      transcript_path,
      workspace_roots: [cwd],
      cursor_version: "2",
    }),
    edit: (file_path) => ({ tool_name: "Write", tool_input: { file_path } }),
    context: (reply) => reply.additional_context,
    denial: (agent_message) => ({ permission: "deny", agent_message }),
  },
  {
    id: "copilot",
    events: {
      start: "sessionStart",
      before: "preToolUse",
      after: "postToolUse",
      compact: "preCompact",
      stop: "agentStop",
    },
    common: (sessionId, transcriptPath, cwd) => ({ sessionId, transcriptPath, cwd }),
    edit: (path) => ({ toolName: "edit", toolArgs: JSON.stringify({ path }) }),
    context: (reply) => reply.additionalContext,
    denial: (permissionDecisionReason) => ({ permissionDecision: "deny", permissionDecisionReason }),
  },
];

/** Fires one conversation's hooks from outside the project, as some platforms do. Gives the reply, if any. */
export function hooksOf(box: Sandbox, host: Host, session: string, agent = "agent-a") {
  const transcript = box.path(`../${session}.jsonl`);
  return async (moment: Moment, extra: object = {}, options: RunOptions = {}) => {
    const input = JSON.stringify({ ...host.common(session, transcript, box.project), ...extra });
    const { status, stdout, stderr } = await box.run(["hook", host.id, host.events[moment] ?? ""], {
      input,
      agent,
      cwd: box.home,
      ...options,
    });
    if (status !== 0) throw new Error(`The hook exited ${status}: ${stderr}`);
    return stdout === "" ? undefined : JSON.parse(stdout);
  };
}

/** Writes a Claude Code transcript whose context has filled to each of these sizes in turn. */
export function writeTranscript(box: Sandbox, session: string, ...contextSizes: number[]): void {
  const common = { sessionId: session, cwd: box.project };
  const replies = contextSizes.map((input_tokens, n) => ({
    ...common,
    type: "assistant",
    uuid: `a${n}`,
    message: {
      id: `m${n}`,
      role: "assistant",
      content: [{ type: "text", text: "The signal box is wired up, and its tests pass." }],
      usage: { input_tokens, output_tokens: 5 },
    },
  }));
  const records = [
    { ...common, type: "user", uuid: "u", message: { role: "user", content: "Wire up the signal box" } },
    ...replies,
  ];
  box.write(`../${session}.jsonl`, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}
