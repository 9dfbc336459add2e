import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Call } from "./case.js";

/** Makes these calls in order. */
function inTurn(...calls: Call[]): Call {
  return async (memory, turn) => {
    for (const call of calls) await call(memory, turn);
  };
}

export const TEXT = "Retries";

export const added: Call = (m, { id }) => m.tasks.add({ id, title: TEXT });
export const claimed = inTurn(added, (m, { id }) => m.tasks.claim(id));
export const inReview = inTurn(added, (m, { id }) => m.as("author").tasks.done(id, { review: true }));
export const cancelled = inTurn(added, (m, { id }) => m.tasks.cancel(id));
export const linked: Call = (m, { id }) => m.tasks.add({ id, title: TEXT, dependsOn: ["g-1"] });
export const reserved: Call = (m, { id }) => m.tasks.reserve([`src/${id}/**`]);
export const messaged: Call = (m) => m.as("author").share.send({ to: m.caller.name, text: TEXT });
/** A first look at the feed counts the whole journal, so it is got out of the way. */
export const withNews = inTurn((m) => m.share.feed(), messaged);
export const shared: Call = (m, { id }) => m.share.write(id, TEXT);
export const decided: Call = (m, { id }) => m.decisions.log({ topic: id, decision: TEXT, reasoning: TEXT });
export const known: Call = (m, { id }) => m.knowledge.set(id, TEXT);
export const indexed: Call = (m) => m.search(TEXT);
export const handedOff: Call = (m, { id }) =>
  m.handoffs.create({ slug: id, summary: LONG_ENOUGH, context: LONG_ENOUGH, nextSteps: [LONG_ENOUGH] });

const LONG_ENOUGH = "The retries work, and what is left is to give each of them a test of its own.";

/** Writes a small plan, named for the turn. It also serves where any file will do. */
export const planned: Call = (_, { id, cwd }) =>
  writeFileSync(join(cwd, id), `tasks:\n  - { id: ${id}, title: ${TEXT}, after: [g-1] }\n`);
export const edited: Call = (_, { id, cwd }) => writeFileSync(join(cwd, "edited.txt"), id);
export const saved = inTurn((m) => m.checkpoints.save(), edited);
export const restored = inTurn(saved, (m) => m.checkpoints.restore("latest"));
export const tidied: Call = async (m, { id }) => {
  for (const topic of [id, `copy-of-${id}`]) await m.knowledge.set(topic, `${id}: ${LONG_ENOUGH}`);
  await m.upkeep.dedupe();
};
