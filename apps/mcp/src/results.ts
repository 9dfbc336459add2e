import type { Listing } from "@yardmaster/memory-core";

// A result goes into an agent's context, so it is kept short, and says how to get the rest.

const PAGE_SIZE = 20;
const MOST_ITEMS = 100;
const LONGEST_IN_LIST = 300;
const SHORTEST_CUT = 40;
const LONGEST_TEXT = 8000;
/** Under the 25,000 tokens that Claude Code allows, in any script. */
const LONGEST_RESULT = 12_000;
/** What a page may take, which leaves room for the fields around it. */
const LONGEST_PAGE = LONGEST_RESULT - 1000;
/** These say something even when they are empty. */
const ALWAYS_SHOWN = ["items", "ready", "dependsOn", "parent", "assignee"];

interface Paging {
  limit?: number | undefined;
  offset?: number | undefined;
}

export interface Page<Item> extends Listing<Item> {
  /** The `offset` of the next page, if there is one. */
  nextOffset?: number;
}

/** The start of a text, without half a character at its end. */
function startOf(text: string, length: number): string {
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = startOf(text, length);
  return `${kept}… [${text.length - kept.length} more characters]`;
}

function shortened(value: object, longest: number, mostItems: number): string {
  return JSON.stringify(value, (key, each: unknown) => {
    const isEmpty = each === null || each === "" || (Array.isArray(each) && each.length === 0);
    if (isEmpty && !ALWAYS_SHOWN.includes(key)) return undefined;
    if (typeof each === "string") return cut(each, longest);
    const isLong = Array.isArray(each) && each.length > mostItems;
    return isLong ? [...each.slice(0, mostItems), `${each.length - mostItems} more`] : each;
  });
}

/** As JSON: whole if that fits, and otherwise with its texts and lists cut until it does. */
function fitted(value: object, room: number): string {
  let json = shortened(value, room, room);
  for (
    let longest = LONGEST_TEXT;
    json.length > room && longest >= SHORTEST_CUT;
    longest = Math.floor(longest / 2)
  )
    json = shortened(value, longest, Math.ceil(longest / SHORTEST_CUT / 2));
  return json;
}

/** One page of a list. With `brief`, each item is summed up by it; without, items are whole, and so fewer. */
export async function page<Item extends object>(
  { limit, offset = 0 }: Paging,
  list: (options: { limit: number }) => Promise<Listing<Item>>,
  brief?: (item: Item) => object,
): Promise<Page<object>> {
  const size = Math.min(limit === undefined ? PAGE_SIZE : limit || MOST_ITEMS, MOST_ITEMS);
  const listing = await list({ limit: offset + size });
  const items: object[] = [];
  let room = LONGEST_PAGE;
  for (const item of listing.items.slice(offset, offset + size)) {
    const json = brief ? shortened(brief(item), LONGEST_IN_LIST, 10) : fitted(item, LONGEST_PAGE);
    room -= json.length;
    if (room < 0 && items.length > 0) break;
    items.push(JSON.parse(json));
  }
  const end = offset + items.length;
  const rest = JSON.parse(fitted({ ...listing, items: undefined }, (LONGEST_RESULT - LONGEST_PAGE) / 2));
  return { items, ...rest, ...(end < listing.total && { nextOffset: end }) };
}

/** One page of a record's long text. It fits a result as it is, so that the pages add up to the whole text. */
export function pageOfText<Key extends string, Whole extends Record<Key, string>>(
  record: Whole,
  key: Key,
  { offset = 0 }: Paging,
): object {
  const whole = record[key];
  let text = startOf(whole.slice(offset), LONGEST_TEXT);
  while (JSON.stringify(text).length > LONGEST_TEXT) text = startOf(text, Math.floor(text.length * 0.9));
  const rest = fitted({ ...record, [key]: undefined }, LONGEST_PAGE - JSON.stringify(text).length);
  const end = offset + text.length;
  return { ...JSON.parse(rest), [key]: text, ...(end < whole.length && { nextOffset: end }) };
}

export function asText(result: object | string): string {
  if (typeof result !== "string") return fitted(result, LONGEST_RESULT);
  return result.length > LONGEST_RESULT ? cut(result, LONGEST_PAGE) : result;
}
