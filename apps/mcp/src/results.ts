import type { Listing } from "@yardmaster/memory-core";

// A result goes into an agent's context, so it is kept short, and says how to get the rest.

const PAGE_SIZE = 20;
const MOST_ITEMS = 100;
const LONGEST_IN_LIST = 300;
const LONGEST_TEXT = 8000;
/** Under the 25,000 tokens that Claude Code allows, in any script. */
const LONGEST_RESULT = 12_000;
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

function cut(text: string, length: number, from = 0): string {
  const end = from + length;
  return text.length <= end
    ? text.slice(from)
    : `${text.slice(from, end).toWellFormed()}… [${text.length - end} more characters]`;
}

function shortened(value: unknown, longest: number, mostItems: number): string {
  return JSON.stringify(value, (key, each: unknown) => {
    const isEmpty = each === null || each === "" || (Array.isArray(each) && each.length === 0);
    if (isEmpty && !ALWAYS_SHOWN.includes(key)) return undefined;
    if (typeof each === "string") return cut(each, longest);
    const isLong = Array.isArray(each) && key !== "items" && each.length > mostItems;
    return isLong ? [...each.slice(0, mostItems), `${each.length - mostItems} more`] : each;
  });
}

/** One page of a list, with each item summed up by `brief`. */
export async function page<Item>(
  { limit, offset = 0 }: Paging,
  list: (options: { limit: number }) => Promise<Listing<Item>>,
  brief: (item: Item) => object = (item) => item as object,
): Promise<Page<object>> {
  const size = Math.min(limit === undefined ? PAGE_SIZE : limit || MOST_ITEMS, MOST_ITEMS);
  const listing = await list({ limit: offset + size });
  const items: object[] = [];
  let room = LONGEST_RESULT - 1000;
  for (const item of listing.items.slice(offset, offset + size)) {
    const json = shortened(brief(item), LONGEST_IN_LIST, 10);
    room -= json.length;
    if (room < 0 && items.length > 0) break;
    items.push(JSON.parse(json));
  }
  const end = offset + items.length;
  return { ...listing, items, ...(end < listing.total && { nextOffset: end }) };
}

/** One page of a record's long text. */
export function pageOfText<Key extends string, Whole extends Record<Key, string>>(
  record: Whole,
  key: Key,
  { offset = 0 }: Paging,
): Whole & { nextOffset?: number } {
  const end = offset + LONGEST_TEXT;
  return {
    ...record,
    [key]: record[key].slice(offset, end).toWellFormed(),
    ...(end < record[key].length && { nextOffset: end }),
  };
}

export function asText(result: object | string): string {
  if (typeof result === "string") return result;
  for (
    let [longest, mostItems] = [LONGEST_TEXT, 50];
    ;
    [longest, mostItems] = [longest / 2, Math.ceil(mostItems / 2)]
  ) {
    const json = shortened(result, longest, mostItems);
    if (json.length <= LONGEST_RESULT || longest < LONGEST_IN_LIST) return json;
  }
}
