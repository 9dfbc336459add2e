import type { Connection } from "../store/sqlite/connection.js";
import type { Pair, Query } from "./query.js";
import { type KnownTerm, lookUp, repair } from "./vocabulary.js";
import type { TokenKind } from "./words.js";

const MOST_TERMS = 64;
const MOST_REPAIRS = 8;
/** It takes about three pairs of characters to make a word, as some straddle two. */
const WORDS_IN: Record<TokenKind, number> = { word: 1, pair: 1 / 3, hint: 0 };
const REPAIRED_SHARE = 0.7;
/** A query of more words than this is not answered by a record that has just one of them. */
const SHORT_QUERY_WORDS = 3;

export interface WeighedTerm extends KnownTerm {
  weight: number;
  /** Whether a record that holds it is a match. The others only help to rank. */
  finds: boolean;
  isRepaired: boolean;
}

/** Terms in a row, which a record either holds or does not. */
export interface Phrase {
  text: string;
  weight: number;
}

/** A query in the terms of one index. */
export interface WeighedQuery {
  /** Rarest first. */
  terms: WeighedTerm[];
  phrases: Phrase[];
  identifiers: Phrase[];
  dates: Phrase[];
  /** The weight of all that was asked, known or not. Dividing by it makes different indexes' scores comparable. */
  fullWeight: number;
  /** How many of the terms some record must hold for the query to be about anything here. */
  evidenceNeeded: number;
}

/** A repaired word is only a guess at what was meant. */
export function evidenceOf(terms: readonly Pick<WeighedTerm, "isRepaired">[]): number {
  return terms.reduce((sum, { isRepaired }) => sum + (isRepaired ? 0.5 : 1), 0);
}

export function weigh(index: Connection, query: Query, indexed: number): WeighedQuery {
  const rarity = (records: number): number => Math.log(1 + (indexed - records + 0.5) / (records + 0.5));
  const byTyped = new Map<string, WeighedTerm>();
  let repairs = 0;
  let fullWeight = 0;
  for (const { term, spelling, kind } of query.tokens) {
    const exact = lookUp(index, term);
    const isRepairable = exact.records === 0 && kind === "word" && repairs++ < MOST_REPAIRS;
    const known = (isRepairable && repair(index, spelling)) || exact;
    const isRepaired = known !== exact;
    const full = rarity(Math.max(1, known.records));
    fullWeight += full;
    const weight = isRepaired ? REPAIRED_SHARE * full : full;
    byTyped.set(term, { ...known, weight, finds: kind !== "hint", isRepaired });
  }

  const phrasesOf = (pairs: readonly Pair[]): Phrase[] => {
    const weights = new Map<string, number>();
    for (const pair of pairs) {
      const [first, second] = pair.map((term) => byTyped.get(term));
      if (first?.records && second?.records)
        weights.set(`${first.term} ${second.term}`, Math.min(first.weight, second.weight));
    }
    return [...weights].slice(0, MOST_TERMS).map(([text, weight]) => ({ text, weight }));
  };
  const dates = query.dates
    .map((date) => lookUp(index, date))
    .map(({ term, records }) => ({ text: term, weight: rarity(records) }));

  const all = [...byTyped.values()];
  const words = query.tokens.reduce((sum, { kind }) => sum + WORDS_IN[kind], 0);
  const terms = all.filter(({ records }) => records > 0).sort((a, b) => a.records - b.records);
  return {
    terms: terms.slice(0, MOST_TERMS),
    phrases: phrasesOf(query.neighbours),
    identifiers: phrasesOf(query.joined),
    dates,
    fullWeight,
    evidenceNeeded: Math.min(words > SHORT_QUERY_WORDS ? 2 : 1, evidenceOf(all.filter(({ finds }) => finds))),
  };
}
