import { mergeText } from "../../documents/working-copy/merge-text.js";
import { shortHash } from "../../store/ids.js";
import { compare } from "../export/json-lines.js";
import type { Versions } from "./records.js";

/** A text, with enough of its past to merge it with another and none of its past words. */
export interface Text {
  body: string;
  versions: Versions;
}

const CODE_BLOCK = /^ *(```|~~~).*?\n *\1[^\n]*/gms;

/** Blank lines, rules and fences recur by chance, so they say nothing of what two texts share. */
function isTelling(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line) && !/^ *(```|~~~)/.test(line);
}

function sorted(versions: Versions): Versions {
  return Object.fromEntries(Object.entries(versions).sort(([one], [other]) => compare(one, other)));
}

/** The next version of a text. */
export function revised({ body: before, versions }: Text, body: string): Text {
  const kept = new Set(body.split("\n"));
  const dropped = before.split("\n").filter((line) => line.trim() !== "" && !kept.has(line));
  const id = `v${shortHash(Object.keys(versions).join() + body)}`;
  return { body, versions: sorted({ ...versions, [id]: [...new Set(dropped.map(shortHash))] }) };
}

export function joinTexts(one: Text, other: Text): Text {
  const [first, second] = compare(one.body, other.body) <= 0 ? [one, other] : [other, one];
  const newsFor = (text: Text, from: Text): string[][] =>
    Object.entries(from.versions).flatMap(([id, dropped]) => (id in text.versions ? [] : [dropped]));
  const [forFirst, forSecond] = [newsFor(first, second), newsFor(second, first)];
  if (forSecond.length === 0) return second;
  if (forFirst.length === 0) return first;

  const ours = withoutDropped(first.body, forFirst, second.body);
  const theirs = withoutDropped(second.body, forSecond, first.body);
  const inTheirs = new Set(theirs.split("\n"));
  const shared = ours
    .replace(CODE_BLOCK, "")
    .split("\n")
    .filter((line) => isTelling(line) && inTheirs.has(line));
  return {
    body: mergeText(shared.join("\n"), ours, theirs).replace(/^\n+/, "").trimEnd(),
    versions: sorted({ ...first.versions, ...second.versions }),
  };
}

/** `body` without the lines that the other side dropped and has not put back. */
function withoutDropped(body: string, dropped: readonly string[][], otherBody: string): string {
  const gone = new Set(dropped.flat());
  for (const line of otherBody.split("\n")) gone.delete(shortHash(line));
  return body
    .split("\n")
    .filter((line) => !gone.has(shortHash(line)))
    .join("\n");
}
