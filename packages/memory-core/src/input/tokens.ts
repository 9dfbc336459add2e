/** A run of ASCII letters in one case, a run of digits, a run of spaces, or any other character. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+|\d+| +|./gsu;

/** A little more than a language model's tokenizer would count, so that a budget made with it holds. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(PIECE)) tokens += costOf(piece);
  return Math.ceil(tokens);
}

function costOf(piece: string): number {
  const code = piece.codePointAt(0) as number;
  if (code > 0xffff) return 4;
  if (code > 0x7ff) return 2.25;
  if (code > 0x7f) return 1.5;
  // A lone space joins the word after it.
  if (piece[0] === " ") return piece.length === 1 ? 0.1 : Math.ceil(piece.length / 16);
  if (code >= 0x30 && code <= 0x39) return 1 + Math.ceil(piece.length / 3);
  // Punctuation often merges with its neighbour.
  if (!/[A-Za-z]/.test(piece)) return 0.75;
  const isCapitals = piece.charCodeAt(piece.length - 1) <= 0x5a;
  return Math.ceil(piece.length / (isCapitals ? 2 : 7));
}
