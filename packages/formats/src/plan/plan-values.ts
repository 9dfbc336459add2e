import { isScalar, isSeq, type Node } from "yaml";
import { quote } from "../format-error.js";
import { PRIORITY_HINT, parsePriority } from "../priority.js";
import type { Entry, YamlSource } from "./yaml-source.js";

/** Whether a node is one of YAML's unquoted words for "nothing". */
export function isNullWord(node: Node | undefined): boolean {
  return isScalar(node) && node.type === "PLAIN" && /^(?:~|null|Null|NULL)$/.test(node.source ?? "");
}

/** An id or title: any word counts, `null` too. */
export function readName(source: YamlSource, entry: Entry | undefined): string | undefined {
  return (entry?.value && source.text(entry.value, quote(entry.name)).trim()) || undefined;
}

export function readOptionalName(source: YamlSource, entry: Entry | undefined): string | undefined {
  return isNullWord(entry?.value) ? undefined : readName(source, entry);
}

export function readBody(source: YamlSource, entry: Entry | undefined): string | undefined {
  if (!entry) return undefined;
  return entry.value && !isNullWord(entry.value) ? source.text(entry.value, quote(entry.name)).trimEnd() : "";
}

export function readPriority(source: YamlSource, entry: Entry | undefined): number | undefined {
  const text = readOptionalName(source, entry);
  if (!entry || text === undefined) return undefined;
  const priority = parsePriority(text);
  if (priority !== undefined) return priority;
  throw source.error(entry.key, `${quote(text)} is not a priority.`, PRIORITY_HINT);
}

/** A list, or one text whose items stand between `separator`s. A key with no value is an empty list. */
export function readList(
  source: YamlSource,
  entry: Entry | undefined,
  separator: RegExp,
): string[] | undefined {
  if (!entry) return undefined;
  const { name, value } = entry;
  if (!value || isNullWord(value)) return [];
  const items = isSeq(value)
    ? value.items.map((item) => {
        const node = source.resolve(item);
        return node ? source.text(node, `An item of ${quote(name)}`) : "";
      })
    : source.text(value, quote(name)).split(separator);
  return [...new Set(items.map((item) => item.trim()).filter(Boolean))];
}
