import { HOOK_DIALECTS, type HookedPlatform } from "../hooks/dialects.js";
import { forPowerShell, forSh, type Launch, ydCommand } from "./commands.js";
import type { JsonEdit } from "./edits/types.js";

const TIMEOUT_SECONDS = 10;
/** The most that Codex allows. */
const CODEX_END_SECONDS = 3;

interface Hook {
  event: string;
  matcher: string | undefined;
  sh: string;
  powershell: string;
  /** The one of the two for this system. */
  native: string;
}

const ENTRIES: Record<HookedPlatform, (hook: Hook) => object> = {
  "claude-code": ({ matcher, sh }) => group(matcher, sh, TIMEOUT_SECONDS),
  codex: ({ matcher, native, event }) =>
    group(matcher, native, event === HOOK_DIALECTS.codex.events.end ? CODEX_END_SECONDS : TIMEOUT_SECONDS),
  "gemini-cli": ({ matcher, native }) => group(matcher, native, TIMEOUT_SECONDS * 1000),
  cursor: ({ matcher, native }) => ({ command: native, matcher, timeout: TIMEOUT_SECONDS }),
  copilot: ({ matcher, sh, powershell }) => ({
    type: "command",
    matcher,
    bash: sh,
    powershell,
    timeoutSec: TIMEOUT_SECONDS,
  }),
};

function group(matcher: string | undefined, command: string, timeout: number): object {
  return { matcher, hooks: [{ type: "command", command, timeout }] };
}

export function hooksOpening(platform: HookedPlatform): string {
  return platform === "cursor" || platform === "copilot" ? '{\n  "version": 1\n}\n' : "{}\n";
}

export function hookEdits(platform: HookedPlatform, launch: Launch, os: NodeJS.Platform): JsonEdit[] {
  const { events, editTools } = HOOK_DIALECTS[platform];
  return Object.entries<string>(events).map(([moment, event]) => {
    const words = ydCommand(launch, "hook", platform, event);
    // Some hosts take any failure for a refusal, even that of a program which is no longer there.
    const sh = `${forSh(words)} || true`;
    const powershell = `try { ${forPowerShell(words)} } catch {}; exit 0`;
    const matcher = moment.endsWith("-edit") ? editTools : undefined;
    const value = ENTRIES[platform]({
      event,
      matcher,
      sh,
      powershell,
      native: os === "win32" ? powershell : sh,
    });
    return { kind: "json", path: ["hooks", event], mark: ` hook ${platform} ${event}`, value };
  });
}
