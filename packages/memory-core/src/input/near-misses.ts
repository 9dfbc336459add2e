/** The candidates closest in spelling to what was typed, best first. */
export async function nearMisses(typed: string, candidates: readonly string[]): Promise<string[]> {
  const { default: Fuse } = await import("fuse.js");
  // Fuse finds a pattern anywhere in a text, so a short one would match every long candidate.
  const alike = candidates.filter(
    (candidate) => candidate.startsWith(typed) || Math.abs(candidate.length - typed.length) <= 3,
  );
  const fuse = new Fuse(alike, { threshold: 0.45, ignoreLocation: true });
  return fuse.search(typed, { limit: 3 }).map((hit) => hit.item);
}

/** A hint that suggests near misses, followed by `nextStep`. */
export async function didYouMean(
  typed: string,
  candidates: readonly string[],
  nextStep: string,
): Promise<string> {
  const close = await nearMisses(typed, candidates);
  return close.length === 0 ? nextStep : `Did you mean ${close.join(" or ")}? ${nextStep}`;
}
