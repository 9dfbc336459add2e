import { HOOK_DIALECTS, type HookDialect, type HookedPlatform } from "./dialects.js";
import type { HookEvent, HookMoment, HookReply } from "./events.js";

type Payload = Record<string, unknown>;

const PATH_KEYS = ["file_path", "notebook_path", "path", "filePath", "target_file"];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm;

export interface HookCall {
  platform: HookedPlatform;
  event: HookEvent;
  projectVariable: string | undefined;
  /** What to print for a reply: one line of JSON, or nothing. */
  print(reply: HookReply): string;
}

function textAt(payload: Payload, ...keys: string[]): string | undefined {
  return keys
    .map((key) => payload[key])
    .find((value): value is string => typeof value === "string" && value !== "");
}

function momentOf(name: string, { events }: HookDialect): HookMoment | undefined {
  return Object.entries(events).find(([, each]) => each.toLowerCase() === name.toLowerCase())?.[0] as
    | HookMoment
    | undefined;
}

/** Copilot may send a tool's arguments as JSON text, and a patch as bare text. */
function argumentsOf(input: unknown): Payload {
  if (typeof input !== "string") return typeof input === "object" && input !== null ? (input as Payload) : {};
  try {
    return Object(JSON.parse(input));
  } catch {
    return { command: input };
  }
}

function editedFiles(payload: Payload, { editTools }: HookDialect): string[] {
  if (!new RegExp(`^(${editTools})$`, "i").test(textAt(payload, "tool_name", "toolName") ?? "")) return [];
  const input = argumentsOf(payload.tool_input ?? payload.toolArgs);
  if (input.command === "view") return [];
  const patch = textAt(input, "command", "patch", "input") ?? "";
  return [
    textAt(input, ...PATH_KEYS) ?? [],
    [...patch.matchAll(PATCHED_FILE)].map(([, file = ""]) => file),
  ].flat();
}

/** Cursor and Copilot also run the hooks in Claude Code's settings, and want their own replies. */
function senderOf(payload: Payload, installedFor: HookedPlatform): HookedPlatform {
  if ("cursor_version" in payload) return "cursor";
  const isCopilot =
    installedFor === "claude-code" && "timestamp" in payload && !("transcript_path" in payload);
  return isCopilot ? "copilot" : installedFor;
}

/** Undefined for an event that there is nothing to do at. */
export function readHookCall(
  installedFor: HookedPlatform,
  eventName: string | undefined,
  payload: Payload,
): HookCall | undefined {
  const platform = senderOf(payload, installedFor);
  const dialect: HookDialect = HOOK_DIALECTS[platform];
  const name = eventName ?? textAt(payload, "hook_event_name") ?? "";
  const moment =
    momentOf(name, dialect) ??
    momentOf(name, HOOK_DIALECTS[installedFor]) ??
    (name === "PreCompress" ? "turn-end" : undefined);
  if (moment === undefined) return undefined;

  const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  const event: HookEvent = {
    moment,
    sessionId: textAt(payload, "conversation_id", "session_id", "sessionId"),
    transcript: textAt(payload, "transcript_path", "transcriptPath"),
    cwd: textAt({ ...payload, root }, "cwd", "root"),
    source: textAt(payload, "source"),
    model: textAt(payload, "model"),
    files: moment === "before-edit" || moment === "after-edit" ? editedFiles(payload, dialect) : [],
    // A reply to a subagent's hook ends with the subagent, and what is said only once is for the conversation.
    takesContext: dialect.takesContext.includes(moment) && textAt(payload, "agent_id") === undefined,
  };
  const print = ({ context, deny }: HookReply): string => {
    const reply = deny
      ? dialect.deny(deny)
      : context
        ? dialect.context(dialect.events[moment] ?? name, context)
        : undefined;
    return reply === undefined ? "" : `${JSON.stringify(reply)}\n`;
  };
  return { platform, event, print, projectVariable: dialect.projectVariable };
}
