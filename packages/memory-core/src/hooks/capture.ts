import { existsSync } from "node:fs";
import { refreshPlatformMemory } from "../context/platform-memory.js";
import { saveConversation } from "../conversations/save.js";
import { readConfig } from "../project/config.js";
import type { Session } from "../session.js";
import type { Notebook } from "./notebook.js";

const USUAL_WINDOW = 200_000;
const LARGE_WINDOW = 1_000_000;
const SAVE_IN_FULL_AT = 75;

/** What the agent is told as its context fills, highest first. */
const NOTICES: readonly [percent: number, text: string][] = [
  [
    80,
    "A handoff is due now, before the context is compacted: `agent-context handoff create` starts one, to be filled in.",
  ],
  [
    SAVE_IN_FULL_AT,
    "The conversation and a checkpoint are saved. This is a good point for a fresh conversation: `agent-context wrap` ends this one.",
  ],
  [50, "Progress so far is saved. Smaller reads will make the rest last."],
];

/** Saves what is new in the transcript, and acts once on each mark that the context has filled to. */
export async function capture(session: Session, transcript: string, notebook: Notebook): Promise<void> {
  // At the first prompt there may be none yet.
  if (!existsSync(transcript)) return;
  const { changed, context, compactions } = await saveConversation(session, { session: transcript });
  if (changed) await refreshPlatformMemory(session);
  if (compactions > (notebook.compactions ?? compactions)) {
    // Where the platform announced the compaction, it has been briefed for already.
    notebook.isBriefingDue = !notebook.briefed?.occasion.startsWith("compact");
    notebook.briefed = undefined;
    notebook.fullness = 0;
  }
  notebook.compactions = compactions;

  const isLarge = context.used > USUAL_WINDOW || notebook.model?.includes("[1m]");
  const window =
    context.window ??
    (await readConfig(session.setting.location.folder)).contextWindow ??
    (isLarge ? LARGE_WINDOW : USUAL_WINDOW);
  const percent = Math.floor((100 * context.used) / window);
  const before = notebook.fullness ?? 0;
  const [mark, text] = NOTICES.find(([at]) => percent >= at && before < at) ?? [];
  if (mark === undefined) return;
  notebook.fullness = mark;
  if (mark >= SAVE_IN_FULL_AT && before < SAVE_IN_FULL_AT)
    await (await import("../checkpoints/save.js")).saveCheckpoint(session, "context-full", {
      automatic: true,
    });
  notebook.notice = `The context is ${percent}% full. ${text}`;
}
