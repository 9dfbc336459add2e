import { saveConversation } from "../conversations/save.js";
import { logDecision } from "../decisions/log.js";
import { NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { badInput } from "../input/limits.js";
import { addPitfall } from "../knowledge/pitfalls.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { currentModule, writeModule } from "./modules.js";
import { refreshPlatformMemory } from "./platform-memory.js";
import type { ProgressNote, SavedProgress } from "./types.js";

/** Takes changes that name no module, from a caller who has no current one. */
const GENERAL = "general";

/** Saves a few things at once, each tied to the caller's module. */
export async function saveProgress(session: Session, note: ProgressNote): Promise<Written<SavedProgress>> {
  const { moduleChanges = {}, decision, pitfall, summary, nextSteps, files } = note;
  const changesModule =
    note.module !== undefined || Object.values(moduleChanges).some((change) => change !== undefined);
  const tellsOfConversation = (summary ?? nextSteps ?? files) !== undefined;
  if (!changesModule && !tellsOfConversation && !decision && !pitfall)
    throw badInput("Nothing to save was given.", "Give a note, a change to a module, or a pitfall.");

  await session.open({ toWrite: true });
  await syncFiles(session, { kinds: ["module"] });
  const module = note.module ?? (await currentModule(session))?.id ?? (changesModule ? GENERAL : undefined);
  const saved = await session.write(async (tx) => ({
    module:
      module !== undefined && changesModule
        ? (await writeModule(tx, module, moduleChanges)).id
        : (module ?? null),
    decision: decision
      ? (await logDecision(tx, { ...decision, topic: module ?? GENERAL, tags: module ? [module] : [] })).id
      : null,
    pitfall: pitfall ? (await addPitfall(tx, { ...pitfall, module })).id : null,
  }));
  if (changesModule) await syncFiles(session, NO_FILE);
  // A note is no request to send the whole conversation to other machines.
  const wordsOnly = session.forCaptures() !== session;
  const conversation = tellsOfConversation
    ? (await saveConversation(session, { summary, nextSteps, files, module }, { wordsOnly })).id
    : null;
  await refreshPlatformMemory(session);
  return { ...saved, conversation };
}
