import { existsSync } from "node:fs";
import { refreshPlatformMemory } from "../context/platform-memory.js";
import { saveConversation } from "../conversations/save.js";
import type { SavedConversation } from "../conversations/types.js";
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
    "The conversation is saved. This is a good point for a fresh one: `agent-context wrap` ends this one.",
  ],
  [50, "Progress so far is saved. Smaller reads will make the rest last."],
];

/** Saves what is new in the transcript, and acts once on each mark that the context has filled to. */
export async function capture(
  session: Session,
  transcript: string,
  notebook: Notebook,
  keepNotebook: () => void,
): Promise<void> {
  // At the first prompt there may be none yet.
  if (!existsSync(transcript)) return;
  const shelf = session.forCaptures();
  const { changed, context, compactions } = await saveConversation(
    shelf,
    { session: transcript },
    { isUnshared: shelf !== session },
  );
  if (compactions > (notebook.compactions ?? compactions)) {
    // Where the platform announced the compaction, it has been briefed for already.
    notebook.isBriefingDue = !notebook.briefed?.occasion.startsWith("compact");
    notebook.briefed = undefined;
    notebook.fullness = { mark: 0, usedAtCompaction: context.used };
  }
  notebook.compactions = compactions;
  if (changed) await refreshPlatformMemory(session);

  // Some transcripts keep the old count until the next reply.
  if (context.used === notebook.fullness?.usedAtCompaction) return;
  const window = await windowOf(session, context, notebook);
  const percent = Math.floor((100 * context.used) / window);
  // Marks that were passed in a window of another size say nothing of this one.
  if (window !== notebook.window) Object.assign(notebook, { window, fullness: undefined });
  const before = notebook.fullness?.mark ?? 0;
  const [mark, text] = NOTICES.find(([at]) => percent >= at && before < at) ?? [];
  if (mark === undefined) return;
  const notice = `The context is ${percent}% full. ${text}`;
  notebook.fullness = { mark, notice };
  if (mark < SAVE_IN_FULL_AT || before >= SAVE_IN_FULL_AT) return;

  // A checkpoint may fail or outlast the hook. The notice must survive that, and later hooks must not try again.
  keepNotebook();
  const { saveCheckpoint } = await import("../checkpoints/save.js");
  await saveCheckpoint(session, "context-full", { automatic: true });
  notebook.fullness.notice = `${notice} A checkpoint is saved too.`;
}

async function windowOf(
  { setting }: Session,
  { used, window }: SavedConversation["context"],
  notebook: Notebook,
): Promise<number> {
  const isLarge = used > USUAL_WINDOW || notebook.window === LARGE_WINDOW || notebook.model?.includes("[1m]");
  return (
    window ??
    (await readConfig(setting.location.folder)).contextWindow ??
    (isLarge ? LARGE_WINDOW : USUAL_WINDOW)
  );
}
