import { oneLine } from "../input/text.js";
import { dateTerms } from "./dates.js";
import type { Tokenizer } from "./words.js";

/** A line or an East Asian sentence. A long one is cut at a space, or failing that at a mark, or anywhere. */
const PASSAGE = /[^\n。]{1,300}(?:。|$)|[^\n。]{100,300}\s|[^\n。]{100,300}[!-/:-@、，；]|[^\n。]{1,300}/gmu;

export function passagesOf(text: string): string[] {
  return (text.match(PASSAGE) ?? []).map(oneLine).filter(Boolean);
}

/** One line for each passage, with a space on both sides of every term, so that `indexOf` finds whole terms. */
export function termLines(passages: readonly string[], tokenizer: Tokenizer): string {
  return passages
    .map((passage) => [...tokenizer.tokens(passage).map(({ term }) => term), ...dateTerms(passage)])
    .map((terms) => ` ${terms.join(" ")} `)
    .join("\n");
}

/** The number of the line of each occurrence of a term, or of several in a row. */
export function occurrences(lines: readonly string[], terms: string): number[] {
  const needle = ` ${terms} `;
  const found: number[] = [];
  lines.forEach((line, number) => {
    for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) found.push(number);
  });
  return found;
}
