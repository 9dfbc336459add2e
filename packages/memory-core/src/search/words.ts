import { stemmer } from "stemmer";
import { plainForm } from "./irregular-forms.js";

/**
 * - `word`: of a script that puts spaces between words.
 * - `pair`: two neighbouring characters of a script that does not, or one that stands alone.
 * - `hint`: too common to find anything by, such as one character out of a longer run, but of use in ranking.
 */
export type TokenKind = "word" | "pair" | "hint";

export interface Token {
  /** What the index holds. */
  term: string;
  /** As it was written, but for case and accents. */
  spelling: string;
  kind: TokenKind;
}

/** Kana, Han and Hangul, whose words take particles with no space between. */
const UNSPACED =
  "\\u3005-\\u3007\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{323af}";
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
const ANY_RUN = `([${UNSPACED}]+)|(?:${LETTER}|(?<=\\w)['’](?=[a-zA-Z])){1,100}(?:\\+\\+|#(?!\\w))?`;
/** Finds the same runs in ASCII, where compiling Unicode's classes would cost more than the search. */
const ASCII_RUN = /(?:[a-z\d]|(?<=\w)'(?=[a-z])){1,100}(?:\+\+|#(?!\w))?/gi;
const NOT_ASCII = /[\u0080-\uffff]/;
const CAMEL_HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** In Japanese these are mostly grammar. */
const HIRAGANA = /^[\u3041-\u309f]+$/;

/** Splits text into tokens. It remembers each word's, so use one for a batch of texts and then let it go. */
export class Tokenizer {
  readonly #words = new Map<string, Token[]>();
  #anyRun: RegExp | undefined;

  tokens(text: string): Token[] {
    const tokens: Token[] = [];
    for (const [run, unspaced] of this.#runs(text)) {
      if (unspaced === undefined) tokens.push(...this.#tokensOfWord(run));
      else tokens.push(...tokensOfRun([...run]));
    }
    return tokens;
  }

  /** Every word met so far. */
  spellings(): string[] {
    return [...this.#words.values()].flat().map(({ spelling }) => spelling);
  }

  #runs(text: string): Iterable<RegExpExecArray> {
    if (!NOT_ASCII.test(text)) return text.matchAll(ASCII_RUN);
    this.#anyRun ??= new RegExp(ANY_RUN, "gu");
    return text.normalize("NFKC").matchAll(this.#anyRun);
  }

  /** `getUser` is found whole, and by either part. */
  #tokensOfWord(word: string): Token[] {
    let tokens = this.#words.get(word);
    if (tokens === undefined) {
      const parts = word.split(CAMEL_HUMP);
      tokens = (parts.length > 1 ? [word, ...parts] : parts).map(wordToken).filter(({ term }) => term !== "");
      this.#words.set(word, tokens);
    }
    return tokens;
  }
}

export function wordToken(word: string): Token {
  const spelling = word
    .toLowerCase()
    .normalize("NFD")
    .replace(/['’](?:s$)?|[\u0300-\u036f]|[\ufe00-\ufe0f]/g, "");
  return { term: stemmer(plainForm(spelling)), spelling, kind: "word" };
}

function tokensOfRun(characters: readonly string[]): Token[] {
  const token = (term: string, isHint: boolean): Token => ({
    term,
    spelling: term,
    kind: isHint || HIRAGANA.test(term) ? "hint" : "pair",
  });
  return characters.flatMap((character, index) => {
    const single = token(character, characters.length > 1);
    const next = characters[index + 1];
    return next === undefined ? single : [single, token(character + next, false)];
  });
}
