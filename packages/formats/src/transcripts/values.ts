// No transcript format is a stable interface, so a field of the wrong type counts as absent.

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

export function objects(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

/** Without NUL characters, which a tool that prints binary data leaves, and which no store takes as text. */
export function text(value: unknown): string {
  return typeof value === "string" ? value.replaceAll("\0", "") : "";
}

export function count(value: unknown): number {
  return typeof value === "number" && value > 0 && Number.isFinite(value) ? value : 0;
}

/** The texts of a message's content, which is a string, one part or a list of parts. */
export function parts(content: unknown): string[] {
  return (Array.isArray(content) ? content : [content])
    .map((part) => text(part) || text(fields(part).text))
    .filter(Boolean);
}

export function parseObject(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json.startsWith("\uFEFF") ? json.slice(1) : json);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** FNV-1a. It lets a later read recognise a text without the text being stored. */
export function fingerprint(value: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < value.length; index++)
    hash = Math.imul(hash ^ value.charCodeAt(index), 0x01000193);
  return hash;
}

/** Appends to a list that forgets its oldest items, other than the first `spared`. */
export function pushBounded<Item>(list: Item[], item: Item, limit: number, spared = 0): void {
  if (list.push(item) <= limit) return;
  if (spared === 0) list.shift();
  else list.splice(spared, 1);
}

/** Removes the first item that matches, and returns it. */
export function takeOut<Item>(list: Item[], matches: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(matches);
  return index === -1 ? undefined : list.splice(index, 1)[0];
}

export function clip(value: string, limit: number): string {
  const trimmed = value.trim();
  if (trimmed.length <= limit) return trimmed;
  return `${trimmed.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
