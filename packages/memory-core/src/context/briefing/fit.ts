import { estimateTokens } from "../../input/tokens.js";
import type { Omission } from "../types.js";

/** Part of a briefing. */
export interface Section {
  title: string;
  /** Most needed first. Each may be several lines. */
  items: string[];
  /** Longer forms of the first items, for when there is room to spare. */
  fuller?: string[];
  /** How many there are in all, where `items` is only the first few. */
  total?: number;
  /** How many items it gets before later sections have had theirs. */
  first: number;
  /** The command that shows the rest. */
  more: string;
}

export interface Room {
  tokens: number;
  characters: number;
  lines?: number;
}

export interface Fitted {
  text: string;
  omitted: Omission[];
}

/** No item takes more than this share of the room until all have had a turn, nor any section in the first pass. */
const ITEM_SHARE = 0.2;
const SECTION_SHARE = 0.25;
const SMALLEST_ITEM_TOKENS = 40;
/** Allows for the mark on a text that is cut. */
const CUT_MARK_TOKENS = 30;

/** The start of a text, marked as cut if it was. */
export function clip(text: string, tokens: number, more = ""): string {
  let kept = text.slice(0, tokens * 8);
  if (kept.length === text.length && estimateTokens(text) <= tokens) return text;
  while (estimateTokens(kept) > tokens) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return `${kept.replace(/[\ud800-\udbff]$/, "").trimEnd()}… [cut${more && `: \`${more}\``}]`;
}

const MEASURES = ["tokens", "characters", "lines"] as const;

function costOf(text: string): Required<Room> {
  return { tokens: estimateTokens(text) + 1, characters: text.length + 2, lines: text.split("\n").length };
}

function omissionsOf(sections: readonly Section[], taken: readonly string[][]): Omission[] {
  return sections
    .map(({ title, items, total = items.length, more }, index) => ({
      section: title,
      count: total - (taken[index]?.length ?? 0),
      more,
    }))
    .filter(({ count }) => count > 0);
}

function compose(
  opening: string,
  sections: readonly Section[],
  taken: readonly string[][],
  closing: string,
): string {
  const parts = sections.flatMap(({ title }, index) =>
    taken[index]?.length ? `## ${title}\n${taken[index].join("\n")}` : [],
  );
  return [opening, ...parts, closing].filter(Boolean).join("\n\n");
}

/**
 * Fills the room in order of need, in two passes, so that one long section cannot crowd out the others.
 * What then remains goes to the items that were shortened. What is left out is counted, with the way to get it.
 */
export function fit(opening: string, sections: readonly Section[], room: Room): Fitted {
  const taken = sections.map((): string[] => []);
  const fits = (text: string): boolean =>
    text.length <= room.characters &&
    text.split("\n").length <= (room.lines ?? Infinity) &&
    estimateTokens(text) <= room.tokens;
  const inDetail = (omitted: readonly Omission[]): string =>
    omitted.length === 0
      ? ""
      : `Left out: ${omitted.map(({ section, count, more }) => `${count} from ${section} (\`${more}\`)`).join("; ")}.`;
  const inShort = (omitted: readonly Omission[]): string =>
    omitted.length === 0
      ? ""
      : `Left out: ${omitted.reduce((sum, { count }) => sum + count, 0)} items (\`agent-context full\`).`;
  // A small budget is better spent on content than on listing what is missing.
  const closing =
    estimateTokens(inDetail(omissionsOf(sections, taken))) <= room.tokens * ITEM_SHARE ? inDetail : inShort;

  const longestClosing = closing(omissionsOf(sections, taken));
  const left = { tokens: room.tokens, characters: room.characters, lines: room.lines ?? Infinity };
  const spend = (text: string, refund: Required<Room> = { tokens: 0, characters: 0, lines: 0 }): boolean => {
    const cost = costOf(text);
    if (MEASURES.some((measure) => cost[measure] - refund[measure] > left[measure])) return false;
    for (const measure of MEASURES) left[measure] -= cost[measure] - refund[measure];
    return true;
  };
  spend(`${opening}\n\n${longestClosing}`);

  const itemTokens = Math.max(Math.floor(room.tokens * ITEM_SHARE), SMALLEST_ITEM_TOKENS);
  for (const isFirstPass of [true, false]) {
    for (const [index, { title, items, first, more }] of sections.entries()) {
      const chosen = taken[index] as string[];
      const floor = isFirstPass ? left.tokens - room.tokens * SECTION_SHARE : 0;
      while (chosen.length < Math.min(items.length, isFirstPass ? first : Infinity) && left.tokens > floor) {
        const item = clip(items[chosen.length] as string, itemTokens, more);
        if (!spend(chosen.length === 0 ? `\n## ${title}\n${item}` : item)) break;
        chosen.push(item);
      }
    }
  }
  for (const [index, { items, fuller, more }] of sections.entries()) {
    const chosen = taken[index] as string[];
    for (const [place, short] of chosen.entries()) {
      const whole = fuller?.[place] ?? (items[place] as string);
      if (whole === short || left.tokens <= CUT_MARK_TOKENS) continue;
      const paid = costOf(short);
      // Tokens are seldom the only limit, so it gives way until characters and lines fit too.
      for (let extra = left.tokens - CUT_MARK_TOKENS; extra > 0; extra = Math.floor(extra / 2)) {
        const longer = clip(whole, paid.tokens + extra, more);
        // A longer form that is cut may lack the end of the short one.
        if (longer !== whole && short === items[place]) break;
        if (!spend(longer, paid)) continue;
        chosen[place] = longer;
        break;
      }
    }
  }
  // Estimates of the parts need not add up to the estimate of the whole.
  for (;;) {
    const omitted = omissionsOf(sections, taken);
    const text = compose(opening, sections, taken, closing(omitted));
    if (fits(text) || taken.findLast(({ length }) => length > 0)?.pop() === undefined)
      return { text, omitted };
  }
}
