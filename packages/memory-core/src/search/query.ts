import { dateTerms } from "./dates.js";
import { englishStopWords, withoutEastAsianStopWords } from "./stop-words.js";
import { type Token, Tokenizer } from "./words.js";

/** A task's whole text may be the query, and its start says what it is about. */
const LONGEST_QUERY = 2000;

export interface Query {
  /** Each once. */
  tokens: Token[];
  /** The terms of words that were typed side by side, such as the halves of `OPS-42`. */
  neighbours: [string, string][];
  dates: string[];
}

/** Any text is a query: none of it is syntax. Common words are left out, unless there are no others. */
export function parseQuery(typed: string): Query {
  const text = typed.slice(0, LONGEST_QUERY);
  const tokenizer = new Tokenizer();
  const stopWords = englishStopWords();
  const all = tokenizer.tokens(text);
  const telling = tokenizer
    .tokens(withoutEastAsianStopWords(text))
    .filter(({ spelling }) => !stopWords.has(spelling));

  const tokens = new Map<string, Token>();
  for (const token of telling.length > 0 ? telling : all)
    if (token.kind !== "hint" || !tokens.has(token.term)) tokens.set(token.term, token);
  const neighbours = all.flatMap(({ term, kind }, index): [string, string][] => {
    const next = all[index + 1];
    return kind === "word" && next?.kind === "word" ? [[term, next.term]] : [];
  });
  return { tokens: promoted([...tokens.values()]), neighbours, dates: [...new Set(dateTerms(text))] };
}

/** Where there are only hints, such as a word in hiragana, the longest must do the finding. */
function promoted(tokens: Token[]): Token[] {
  if (tokens.some(({ kind }) => kind !== "hint")) return tokens;
  const longest = Math.max(...tokens.map(({ term }) => term.length));
  return tokens.map((token) => (token.term.length === longest ? { ...token, kind: "pair" } : token));
}
