import { occurrences } from "./passages.js";
import type { Phrase, WeighedQuery, WeighedTerm } from "./weigh.js";

/** BM25's usual constants: how soon repeats stop counting, and how much length counts against a record. */
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** What each view of a record adds to its score. */
const WEIGHT = { whole: 1, passage: 0.4, window: 0.6, heading: 0.5, phrase: 0.5, identifier: 1.5, date: 2 };
const WINDOW_PASSAGES = 3;

export interface Scored {
  score: number;
  /** The number of the passage that matches best. */
  passage: number;
  /** The query's terms that the record holds, and that can find it. */
  held: WeighedTerm[];
  /** Whether one of them is in its name or tags. */
  isNamed: boolean;
}

/** Scores a record as a whole, and by how much of the query stands close together in it. Line 0 is its heading. */
export function scoreRecord(terms: string, query: WeighedQuery, meanLength: number): Scored {
  const lines = terms.split("\n");
  const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * terms.length) / meanLength);
  const passages = new Float64Array(lines.length);
  const windows = new Float64Array(lines.length + WINDOW_PASSAGES);
  const held: WeighedTerm[] = [];
  let whole = 0;
  let isNamed = false;
  for (const term of query.terms) {
    const found = occurrences(lines, term.term);
    if (found.length === 0) continue;
    if (term.finds) held.push(term);
    isNamed ||= term.finds && !term.isRepaired && found[0] === 0;
    whole += (term.weight * found.length * (SATURATION + 1)) / (found.length + damping);
    credit(passages, found, 1, term.weight);
    credit(windows, found, WINDOW_PASSAGES, term.weight);
  }

  const weightHeld = (phrases: readonly Phrase[]): number =>
    phrases.reduce((sum, { text, weight }) => (terms.includes(` ${text} `) ? sum + weight : sum), 0);
  const body = passages.subarray(1);
  const best = highest(body);
  const score =
    WEIGHT.whole * whole +
    WEIGHT.passage * best +
    WEIGHT.window * highest(windows) +
    WEIGHT.heading * (passages[0] ?? 0) +
    WEIGHT.phrase * weightHeld(query.phrases) +
    WEIGHT.identifier * weightHeld(query.identifiers) +
    WEIGHT.date * weightHeld(query.dates);
  return { score: score / query.fullWeight, passage: body.indexOf(best), held, isNamed };
}

/** Adds `weight`, once, to each run of `span` lines that takes in one of `lines`. A run is known by its last line. */
function credit(totals: Float64Array, lines: readonly number[], span: number, weight: number): void {
  let next = 0;
  for (const line of lines)
    for (next = Math.max(next, line); next < line + span; next++) totals[next] = (totals[next] ?? 0) + weight;
}

function highest(values: Float64Array): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}
