import type { Connection } from "../store/sqlite/connection.js";
import type { Query } from "./query.js";
import { type KnownTerm, lookUp, repair } from "./vocabulary.js";
import type { TokenKind } from "./words.js";

const MOST_TERMS = 64;
const MOST_REPAIRS = 8;
const SHARE: Record<TokenKind, number> = { word: 1, pair: 1, hint: 1 };
const REPAIRED_SHARE = 0.7;
/** A query of more words than this is not answered by a record that has just one of them. */
const SHORT_QUERY_WORDS = 3;

export interface WeighedTerm extends KnownTerm {
  weight: number;
  /** Whether a record that holds it is a match. The others only help to rank. */
  finds: boolean;
  isRepaired: boolean;
}

/** A query in the terms of one index. */
export interface WeighedQuery {
  /** Rarest first. */
  terms: WeighedTerm[];
  phrases: { phrase: string; weight: number }[];
  dates: WeighedTerm[];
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
    const full = SHARE[kind] * rarity(Math.max(1, known.records));
    fullWeight += full;
    const weight = isRepaired ? REPAIRED_SHARE * full : full;
    byTyped.set(term, { ...known, weight, finds: kind !== "hint", isRepaired });
  }

  const phrases = new Map<string, number>();
  for (const typed of query.neighbours) {
    const known = typed.map((term) => byTyped.get(term));
    if (known.every((term) => term?.records))
      phrases.set(
        known.map((term) => term?.term).join(" "),
        Math.min(...known.map((term) => term?.weight ?? 0)),
      );
  }
  const dates = query.dates
    .map((date) => lookUp(index, date))
    .map((date) => ({ ...date, weight: rarity(date.records), finds: false, isRepaired: false }));

  const all = [...byTyped.values()];
  // It takes about three pairs of characters to make a word, as some straddle two.
  const words = query.tokens.reduce((sum, { kind }) => sum + { word: 1, pair: 1 / 3, hint: 0 }[kind], 0);
  const terms = all.filter(({ records }) => records > 0).sort((a, b) => a.records - b.records);
  return {
    terms: terms.slice(0, MOST_TERMS),
    phrases: [...phrases].slice(0, MOST_TERMS).map(([phrase, weight]) => ({ phrase, weight })),
    dates,
    fullWeight,
    evidenceNeeded: Math.min(words > SHORT_QUERY_WORDS ? 2 : 1, evidenceOf(all.filter(({ finds }) => finds))),
  };
}
