import { resolve } from "node:path";
import { findTranscripts } from "@yardmaster/formats/transcripts";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { mention } from "../input/listing.js";
import { requireText } from "../input/text.js";
import { MINUTE } from "../input/time.js";
import type { Session } from "../session.js";

/** A conversation that is under way has written to its transcript this recently. */
const LIVE_MS = 15 * MINUTE;

export interface Choice {
  file?: string;
  /** Those that could be meant, newest first, where none was chosen. */
  candidates: string[];
}

/** Never picks among several. A caller with words of its own needs no transcript, and is not refused. */
export async function chooseTranscript(
  session: Session,
  named: string | undefined,
  hasWords: boolean,
): Promise<Choice> {
  const { cwd, workspace } = session.setting;
  if (named !== undefined)
    return { file: resolve(cwd, requireText("transcript's path", named)), candidates: [] };
  const candidates = await candidatesFor(session, hasWords);
  if (candidates.length === 1) return { file: candidates[0], candidates: [] };
  if (hasWords) return { candidates };
  if (candidates.length > 1) {
    throw badInput(
      `${candidates.length} transcripts could be meant, newest first: ${mention(candidates)}.`,
      "Name one with --session FILE.",
    );
  }
  throw new YardmasterError(
    "NOT_FOUND",
    `No transcript of this conversation was found for ${workspace.path}.`,
    "Name one with --session FILE, or say what happened with --summary TEXT.",
  );
}

async function candidatesFor({ setting, caller }: Session, hasWords: boolean): Promise<string[]> {
  const { home, env, workspace, clock } = setting;
  const found = (await findTranscripts({ home, env, workspace: workspace.path })).toSorted(
    (a, b) => b.modifiedAt - a.modifiedAt,
  );
  const ownIds = [env.CLAUDE_CODE_SESSION_ID, env.CODEX_THREAD_ID].filter(Boolean);
  if (ownIds.length > 0) {
    // An agent that another started has both ids, and is the one that wrote last.
    const own = found.find(({ sessionId }) => ownIds.some((id) => id === sessionId));
    return own ? [own.file] : [];
  }
  // A platform's agent is named after it.
  const possible = found.filter(
    ({ platform }) => caller.source !== "platform" || caller.name.startsWith(platform),
  );
  const live = possible.filter(({ modifiedAt }) => clock() - modifiedAt < LIVE_MS);
  // Today's words do not belong to a conversation that is over.
  return (live.length > 0 || hasWords ? live : possible).map(({ file }) => file);
}
