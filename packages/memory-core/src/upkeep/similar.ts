import type { DocumentRecord } from "../documents/records.js";
import { splitBody } from "../knowledge/body.js";
import { areAlike } from "../knowledge/set.js";
import type { Finding } from "./types.js";

/** In scripts without spaces, each character counts as a word. Without a bound, a vast word overflows the stack. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}]){1,200}/gu;
const LEAST_OVERLAP = 0.7;
/** An entry is compared with a few that share its rarest words, which keeps the work linear. */
const RAREST_WORDS = 3;
const NEIGHBOURS = 4;

interface Worded {
  name: string;
  words: Set<string>;
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}

export function foldedTopic(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** Entries that may repeat or contradict another. */
export function similarEntries(entries: readonly DocumentRecord[]): Finding[] {
  const details = new Map([...similarTopics(entries), ...similarTexts(entries)]);
  return [...details].map(([id, detail]) => ({ kind: "knowledge", id, issue: "similar", detail }));
}

function* similarTopics(entries: readonly DocumentRecord[]): Generator<[string, string]> {
  const topics = entries.map(({ name }) => ({ name, folded: foldedTopic(name) }));
  topics.sort((a, b) => Number(a.folded > b.folded) - Number(a.folded < b.folded));
  for (const [index, { name }] of topics.entries()) {
    const previous = topics[index - 1]?.name;
    if (previous !== undefined && areAlike(name, previous)) yield [name, `its topic is nearly ${previous}`];
  }
}

function* similarTexts(entries: readonly DocumentRecord[]): Generator<[string, string]> {
  const texts = entries.map(({ name, body }) => ({ name, words: wordsOf(splitBody(body).facts) }));
  const counts = new Map<string, number>();
  for (const { words } of texts) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const countOf = (word: string): number => counts.get(word) ?? 0;

  const latestWith = new Map<string, Worded[]>();
  for (const text of texts) {
    const shared = [...text.words].filter((word) => countOf(word) > 1);
    const rarest = shared.sort((a, b) => countOf(a) - countOf(b) || (a < b ? -1 : 1)).slice(0, RAREST_WORDS);
    const match = rarest
      .flatMap((word) => latestWith.get(word) ?? [])
      .find((other) => overlap(text.words, other.words) >= LEAST_OVERLAP);
    if (match) yield [text.name, `reads much like ${match.name}; it may repeat or contradict it`];
    for (const word of rarest)
      latestWith.set(word, [text, ...(latestWith.get(word) ?? [])].slice(0, NEIGHBOURS));
  }
}

function overlap(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let common = 0;
  for (const word of one) if (other.has(word)) common++;
  return common / Math.max(one.size, other.size);
}
