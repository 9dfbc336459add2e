import { saveCheckpoint } from "../checkpoints/save.js";
import { saveConversation } from "../conversations/save.js";
import { YardmasterError } from "../errors.js";
import { createHandoff } from "../handoffs/create.js";
import { Shelf } from "../handoffs/shelf.js";
import type { Handoff } from "../handoffs/types.js";
import { mention } from "../input/listing.js";
import type { Session } from "../session.js";
import { runUpkeep } from "../upkeep/run.js";
import { park } from "./parking.js";
import { refreshPlatformMemory } from "./platform-memory.js";
import type { Wrap, WrapOptions } from "./types.js";

const WRAP_HANDOFF = /^\d{4}-\d\d-\d\d-\d{6}-wrap(?:-\d+)?$/;
const NO_SUMMARY = "Wrapped up without a summary; what the memory and git know is below.";

/** It supersedes the caller's earlier wraps here, unless it says nothing and they said something. */
async function writeHandoff(
  session: Session,
  summary: string | undefined,
  nextSteps: readonly string[],
): Promise<Handoff> {
  const shelf = await Shelf.of(session);
  const wraps = await shelf.open(shelf.current.filter(({ id, isHere }) => isHere && WRAP_HANDOFF.test(id)));
  const hasNews = Boolean(summary) || nextSteps.length > 0;
  const supersedes = wraps
    .map(({ handoff }) => handoff)
    .filter(
      (earlier) =>
        earlier.author === session.caller.name && (hasNews || earlier.summary.startsWith(NO_SUMMARY)),
    )
    .map(({ id }) => id);
  const opening = summary || (hasNews ? "Wrapped up with the next steps below." : NO_SUMMARY);
  return createHandoff(session, { slug: "wrap", summary: opening, nextSteps, supersedes });
}

/** The end of the day in one call. A step that fails is reported and the others still run: each saves something. */
export async function wrap(session: Session, options: WrapOptions): Promise<Wrap> {
  const steps: Wrap["steps"] = [];
  const step = async <Result>(
    name: string,
    work: () => Promise<Result>,
    tell: (result: Result) => string,
  ): Promise<Result | null> => {
    try {
      const result = await work();
      steps.push({ step: name, outcome: tell(result), failed: false });
      return result;
    } catch (error) {
      if (!(error instanceof YardmasterError)) throw error;
      const hadNothingToSave =
        name === "conversation" && error.code === "NOT_FOUND" && options.session === undefined;
      steps.push({
        step: name,
        outcome: hadNothingToSave ? "no transcript found" : `${error.message} ${error.hint}`,
        failed: !hadNothingToSave,
      });
      return null;
    }
  };

  await session.open({ toWrite: true });
  const conversation = await step(
    "conversation",
    () => saveConversation(session, options),
    ({ id, changed }) => (changed ? `${id} saved` : "nothing new"),
  );
  const parked = await session.write(park);
  const held = [...parked.claims, ...parked.reservations];
  steps.push({
    step: "claims",
    outcome: held.length === 0 ? "none to park" : `parked for three days: ${mention(held)}`,
    failed: false,
  });
  // The caller's own words reach the handoff even if the conversation could not be saved.
  const summary = conversation?.summary || options.summary?.trim();
  const nextSteps = conversation?.pending.map(({ text }) => text) ?? options.nextSteps ?? [];
  const handoff = await step(
    "handoff",
    () => writeHandoff(session, summary, nextSteps),
    ({ file }) => file,
  );
  await step(
    "upkeep and index",
    () => runUpkeep(session, "maintain", {}),
    ({ total }) => `${total} tidied`,
  );
  // After upkeep, so that restoring it does not take the upkeep back.
  const checkpoint = await step(
    "checkpoint",
    () => saveCheckpoint(session, "wrap"),
    ({ id, fileCount }) => `${id} (files: ${fileCount})`,
  );
  await step(
    "synced files",
    () => refreshPlatformMemory(session),
    (files) => mention(files.map(({ id }) => id)) || "none",
  );
  return { conversation, checkpoint, handoff, parked, steps };
}
