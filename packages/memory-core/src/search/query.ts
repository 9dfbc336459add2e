import { dateTerms } from "./dates.js";
import { englishStopWords, withoutEastAsianStopWords } from "./stop-words.js";
import { type Token, Tokenizer } from "./words.js";

/** A task's whole text may be the query, and its start says what it is about. */
const LONGEST_QUERY = 2000;

export type Pair = [term: string, next: string];

export interface Query {
  /** Each once. */
  tokens: Token[];
  /** Words that were typed side by side. */
  neighbours: Pair[];
  /** Those of them with no space between, such as the halves of `OPS-42`. */
  joined: Pair[];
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
  return {
    tokens: promoted([...tokens.values()]),
    neighbours: pairsIn(all),
    joined: text.split(/\s+/).flatMap((chunk) => pairsIn(tokenizer.tokens(chunk))),
    dates: [...new Set(dateTerms(text))],
  };
}

function pairsIn(tokens: readonly Token[]): Pair[] {
  return tokens.flatMap(({ term, kind }, index): Pair[] => {
    const next = tokens[index + 1];
    return kind === "word" && next?.kind === "word" ? [[term, next.term]] : [];
  });
}

/** Where there are only hints, such as a word in hiragana, the longest must do the finding. */
function promoted(tokens: Token[]): Token[] {
  if (tokens.some(({ kind }) => kind !== "hint")) return tokens;
  const longest = Math.max(...tokens.map(({ term }) => term.length));
  return tokens.map((token) => (token.term.length === longest ? { ...token, kind: "pair" } : token));
}
