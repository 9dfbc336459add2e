import { SECTIONS } from "@yardmaster/formats/handoff";
import type { Freshness, Handoff } from "../../handoffs/types.js";
import { mention } from "../../input/listing.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { Resumption } from "../types.js";
import type { Section } from "./fit.js";
import { inline, quoted } from "./wording.js";

// The parts that `resume` adds to a briefing, within the same budget.

const MOST_NEEDED = [SECTIONS.summary, SECTIONS.nextSteps, SECTIONS.context, SECTIONS.blockers];
const EMPTY_PART = /^#+ .*\s*(?:None recorded\.\s*)?$/;

export function adoptedSection({ claims, tokens, reservations, messages }: Resumption["adopted"]): Section {
  const items = [
    ...claims.map((id) => `- The claim on ${id} (token ${tokens[id]})`),
    ...(reservations.length > 0 ? [`- The files ${mention(reservations)}`] : []),
    ...(messages > 0 ? [`- Unread messages: ${messages}`] : []),
  ];
  return { title: "Adopted", items, first: items.length, more: "agent-share who" };
}

/** One item for each of its headings, so that a small budget goes to its next steps and not to its metadata. */
export function handoffInFull({
  id,
  freshness,
  text,
}: Handoff & { freshness: Freshness; text: string }): Section {
  const needOf = (part: string): number => {
    const heading = (part.split("\n", 1)[0] as string).toLowerCase();
    const place = MOST_NEEDED.findIndex((name) => heading.includes(name.toLowerCase()));
    return place === -1 ? MOST_NEEDED.length : place;
  };
  const items = redactSecrets(text)
    .text.split(/^(?=#{2,3} )/m)
    .filter((part) => !EMPTY_PART.test(part))
    .sort((a, b) => needOf(a) - needOf(b))
    .map(quoted);
  return {
    title: `Handoff ${inline(id)} (${freshness})`,
    items,
    first: MOST_NEEDED.length,
    more: "agent-context handoff resume",
  };
}
