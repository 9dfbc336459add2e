const NAMES = ["critical", "high", "medium", "low", "backlog"];

export const PRIORITY_HINT = `Use 0 (first) to 4, P0 to P4, or one of: ${NAMES.join(", ")}.`;

/** The priority that `2`, `P2` or `medium` means, or nothing for any other text. */
export function parsePriority(text: string): number | undefined {
  const word = text.trim().toLowerCase();
  const digit = /^p?([0-4])$/.exec(word)?.[1];
  if (digit !== undefined) return Number(digit);
  return NAMES.includes(word) ? NAMES.indexOf(word) : undefined;
}
