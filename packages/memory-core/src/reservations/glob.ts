import { posix } from "node:path";
import { YardmasterError } from "../errors.js";

// Whether two globs could name the same file, judged from their text alone, since the files may not exist
// yet. Matching libraries only test a glob against a path. Letter case and accent spelling are ignored, as
// they are on macOS and Windows: a needless conflict is safe, and a missed one is not.

const MOST_ALTERNATIVES = 256;
const LAST_CODE_POINT = 0x10ffff;
const WILDCARD = /[*?[{]/;
const INNERMOST_BRACES = /\{([^{}]*,[^{}]*)\}/;

/** Matches any run of items: `*` among characters, `**` among folders. */
const RUN = "run";
type Sequence<Item> = readonly (Item | typeof RUN)[];
/** One character, as ranges of code points. */
type Characters = readonly (readonly [number, number])[];
type Name = Sequence<Characters>;
/** A name may be read two ways: `[id]` is a character class, and also a folder in many web projects. */
type Segment = readonly Name[];

/** A glob with its braces expanded. */
interface Alternative {
  segments: Sequence<Segment>;
  /** No `*` or `?` is in it, so it may be the name of a folder. */
  isPlain: boolean;
}

export interface Pattern {
  /** The leading folders that hold no wildcard, or the whole path if none does. It ends in `/` unless empty. */
  base: string;
  alternatives: readonly Alternative[];
}

function fold(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

export function parseGlob(glob: string): Pattern {
  const names = fold(glob).split("/");
  const firstWild = names.findIndex((name) => WILDCARD.test(name));
  const fixed = firstWild === -1 ? names : names.slice(0, firstWild);
  return {
    base: fixed.map((name) => `${name}/`).join(""),
    alternatives: expandBraces(fold(glob)).map(parseAlternative),
  };
}

function parseAlternative(text: string): Alternative {
  const glob = posix.normalize(text).replace(/\/$/, "/**");
  return { segments: glob.split("/").map(parseSegment), isPlain: !/[*?]/.test(glob) };
}

export function expandBraces(glob: string): string[] {
  const expanded = new Set([glob]);
  const flat: string[] = [];
  for (const each of expanded) {
    const match = INNERMOST_BRACES.exec(each);
    if (match === null) flat.push(each);
    for (const choice of match?.[1]?.split(",") ?? [])
      expanded.add(each.replace(INNERMOST_BRACES, () => choice));
    if (expanded.size > 2 * MOST_ALTERNATIVES) {
      throw new YardmasterError(
        "LIMIT_EXCEEDED",
        `${glob} has over ${MOST_ALTERNATIVES} alternatives.`,
        "Use a wildcard in their place.",
      );
    }
  }
  return flat;
}

function parseSegment(segment: string): Segment | typeof RUN {
  if (segment === "**") return RUN;
  const read = (tokens: RegExp): Name => (segment.match(tokens) ?? []).map(parseToken);
  return [read(/\[[!^]?[^\]]+\]|\*+|./gsu), ...(segment.includes("[") ? [read(/\*+|./gsu)] : [])];
}

function parseToken(token: string): Characters | typeof RUN {
  if (token.startsWith("*")) return RUN;
  if (token === "?") return [[0, LAST_CODE_POINT]];
  if (!/^\[./s.test(token)) return only(token);
  const negated = /^\[[!^]./.test(token);
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)].map(
    ([, from = "", to = from]) => [codeOf(from), codeOf(to)] as const,
  );
  return negated ? complement(ranges) : ranges;
}

function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}

function only(character: string): Characters {
  return [[codeOf(character), codeOf(character)]];
}

function complement(ranges: Characters): Characters {
  const gaps: [number, number][] = [];
  let next = 0;
  for (const [from, to] of ranges.toSorted(([a], [b]) => a - b)) {
    if (from > next) gaps.push([next, from - 1]);
    next = Math.max(next, to + 1);
  }
  return [...gaps, [next, LAST_CODE_POINT]];
}

/** Whether some list of items fits both sequences. `reached[j]`: the two can agree up to here and `other[j]`. */
function canAgree<Item>(
  one: Sequence<Item>,
  other: Sequence<Item>,
  itemsAgree: (a: Item, b: Item) => boolean,
): boolean {
  let reached = Array.from({ length: other.length + 1 }, (_, j) => j === 0);
  for (let i = 0; ; i++) {
    const next = reached.map(() => false);
    const a = one[i];
    for (let j = 0; j <= other.length; j++) {
      if (!reached[j]) continue;
      const b = other[j];
      if (a === RUN || b === RUN) {
        // A run either ends here, or takes in the other side's item.
        next[j] = true;
        if (b !== undefined) reached[j + 1] = true;
      } else if (a !== undefined && b !== undefined && itemsAgree(a, b)) {
        next[j + 1] = true;
      }
    }
    if (a === undefined) return reached[other.length] === true;
    reached = next;
  }
}

function charactersAgree(one: Characters, other: Characters): boolean {
  return one.some(([from, to]) =>
    other.some(([otherFrom, otherTo]) => Math.max(from, otherFrom) <= Math.min(to, otherTo)),
  );
}

function segmentsAgree(one: Segment, other: Segment): boolean {
  return one.some((name) => other.some((otherName) => canAgree(name, otherName, charactersAgree)));
}

/**
 * A plain path may turn out to be a folder, so it also stands for what is spelled out as lying below it.
 * A wildcard does not spell it out, or every file's name would overlap a glob that starts with `**`.
 */
function liesBelow({ segments }: Alternative, folder: Alternative): boolean {
  const start = segments.slice(0, folder.segments.length);
  const isSpelledOut = start.every((segment) => segment !== RUN && !segment[0]?.includes(RUN));
  return folder.isPlain && isSpelledOut && canAgree(start, folder.segments, segmentsAgree);
}

/** Whether something that `inside` names is named by `outside` too, or lies in a folder that it names. */
function reaches(outside: Alternative, inside: Alternative): boolean {
  return liesBelow(inside, outside) || canAgree(outside.segments, inside.segments, segmentsAgree);
}

export function overlap(one: Pattern, other: Pattern): boolean {
  if (!one.base.startsWith(other.base) && !other.base.startsWith(one.base)) return false;
  return one.alternatives.some((a) => other.alternatives.some((b) => reaches(a, b) || liesBelow(a, b)));
}

/** Whether a real path, in which no character is a wildcard, is among those that the pattern names. */
export function covers({ base, alternatives }: Pattern, path: string): boolean {
  if (!`${fold(path)}/`.startsWith(base)) return false;
  const segments = fold(path)
    .split("/")
    .map((name) => [[...name].map(only)]);
  return alternatives.some((alternative) => reaches(alternative, { segments, isPlain: true }));
}

/** A real path's {@link Pattern.base}. */
export function baseOf(path: string): string {
  return `${fold(path)}/`;
}
