import type { FromFiles } from "../documents/types.js";
import { latestHandoffs } from "../handoffs/latest.js";
import type { Session } from "../session.js";
import { brief } from "./briefing/briefing.js";
import { adoptedSection, handoffInFull } from "./briefing/resume-sections.js";
import { adopt } from "./parking.js";
import type { BriefingOptions, Resumption } from "./types.js";

export async function resume(session: Session, options: BriefingOptions): Promise<FromFiles<Resumption>> {
  const [latest] = (await latestHandoffs(session, 1)).items;
  const adopted = await session.write(adopt);
  const briefing = await brief(session, options, {
    adopted: adoptedSection(adopted),
    handoff: latest && { id: latest.id, section: handoffInFull(latest) },
  });
  return { ...briefing, adopted, handoff: latest?.id ?? null };
}
