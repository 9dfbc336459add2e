import { badInput } from "./limits.js";

/** Part of a list. `total` counts everything that matched, shown or not. */
export interface Listing<Item> {
  items: Item[];
  total: number;
}

export interface Limited {
  /** The most items to return; 0 for all. */
  limit?: number;
}

const DEFAULT_LIMIT = 100;

/** The row count to ask the store for. */
export function rowLimit({ limit }: Limited, fallback: number = DEFAULT_LIMIT): number {
  const wanted = limit ?? fallback;
  if (!Number.isSafeInteger(wanted) || wanted < 0) {
    throw badInput(`The limit ${wanted} is not a whole number from 0 up.`, "Use 0 to list everything.");
  }
  return wanted === 0 ? Number.MAX_SAFE_INTEGER : wanted;
}

export function listingOf<Item>(all: readonly Item[], limit: number): Listing<Item> {
  return { items: all.slice(0, limit), total: all.length };
}

/** "a, b, c and 4 more": keeps a message short whatever the size of the data. */
export function mention(names: readonly string[], most = 8, separator = ", "): string {
  const shown = names.slice(0, most).join(separator);
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
