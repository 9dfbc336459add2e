/** Where a secret stands in a text: from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * One way to recognise a secret.
 *
 * Patterns run on megabytes of arbitrary text, so an attempt must either fail within a bounded distance or
 * succeed. Write `x{20}x*` for `x{20,}`: V8 keeps a stack entry for each turn of a counted loop.
 */
export interface Rule {
  /** The name shown in the marker. */
  kind: string;
  /** Lower-case words, one of which the text must hold. Most texts hold none, so no pattern is compiled. */
  keywords: readonly string[];
  /** Text of which one piece must also be there, for keywords that are common in prose. */
  signs?: readonly string[];
  /** A global pattern. */
  pattern: RegExp;
  /** The secret part of a match, or nothing for a harmless one. By default, the whole match. */
  locate?: (match: RegExpExecArray) => Span | undefined;
}

/** The span of `tail`, which is the end of what was matched. */
export function tailOf(match: RegExpExecArray, tail: string): Span {
  const end = match.index + match[0].length;
  return { start: end - tail.length, end };
}
