import { diff3Merge } from "node-diff3";
import { CLASH_NOTE } from "../clash.js";

/** Past this, comparing lines takes too long, and the two sides are simply kept one after the other. */
const MOST_LINE_PAIRS = 25_000_000;

/** A line, or a whole block of code: two blocks may share lines, and each needs all of its own. */
const PIECE = /(?<![^\n])(?: *(```|~~~).*?\n *\1[^\n]*|[^\n]*)/gs;

/** Both sides' changes to `base`. Where they changed the same lines, both texts are kept. */
export function mergeText(base: string, ours: string, theirs: string): string {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  const [o, a, b] = [base, ours, theirs].map((text) => (text === "" ? [] : text.split("\n"))) as [
    string[],
    string[],
    string[],
  ];

  const shortest = Math.min(o.length, a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shortest && o[start] === a[start] && o[start] === b[start]) start++;
  while (end < shortest - start && o.at(-1 - end) === a.at(-1 - end) && o.at(-1 - end) === b.at(-1 - end))
    end++;
  const [oMiddle, aMiddle, bMiddle] = [o, a, b].map((lines) => lines.slice(start, lines.length - end)) as [
    string[],
    string[],
    string[],
  ];

  const middle =
    oMiddle.length * Math.max(aMiddle.length, bMiddle.length) > MOST_LINE_PAIRS
      ? keepBoth(oMiddle, aMiddle, bMiddle)
      : diff3Merge(aMiddle, oMiddle, bMiddle).flatMap(({ ok = [], conflict }) =>
          conflict ? keepBoth(conflict.o, conflict.a, conflict.b) : ok,
        );
  return [...a.slice(0, start), ...middle, ...a.slice(a.length - end)].join("\n");
}

function keepBoth(base: readonly string[], ours: readonly string[], theirs: readonly string[]): string[] {
  const [inBase, inOurs, inTheirs] = [new Set(base), new Set(ours), new Set(theirs)];
  // A line that one side merely left alone goes if the other side removed it.
  const kept = ours.filter((line) => line.trim() === "" || !inBase.has(line) || inTheirs.has(line));
  const known = `\n${base.join("\n")}\n${ours.join("\n")}\n`;
  const isNew = (piece: string): boolean =>
    piece.includes("\n") ? !known.includes(`\n${piece}\n`) : !inOurs.has(piece) && !inBase.has(piece);
  const added = (theirs.join("\n").match(PIECE) ?? [])
    .filter((piece) => piece.trim() === "" || isNew(piece))
    .filter((piece, index, pieces) => piece !== "" || pieces[index - 1] !== "");
  if (added.every((line) => line.trim() === "")) return kept;
  const changedByBoth = base.some((line) => !inOurs.has(line) && !inTheirs.has(line));
  return changedByBoth ? [...kept, CLASH_NOTE, ...added] : [...kept, ...added];
}
