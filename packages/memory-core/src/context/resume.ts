import type { FromFiles } from "../documents/types.js";
import { latestHandoffs } from "../handoffs/latest.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import { brief } from "./briefing/briefing.js";
import { clip } from "./briefing/fit.js";
import { adopt } from "./parking.js";
import type { BriefingOptions, Resumption } from "./types.js";

const HANDOFF_TOKENS = 4000;

export async function resume(session: Session, options: BriefingOptions): Promise<FromFiles<Resumption>> {
  const [latest] = (await latestHandoffs(session, 1)).items;
  const adopted = await session.write(adopt);
  const briefing = await brief(session, options, { exceptHandoff: latest?.id });
  const handoff = latest && {
    id: latest.id,
    text: clip(redactSecrets(latest.text).text, HANDOFF_TOKENS, "agent-context handoff resume"),
  };
  return { ...briefing, adopted, handoff: handoff ?? null };
}
