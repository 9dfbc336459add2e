import { INDEX_FILE } from "../documents/working-copy/layout.js";
import type { Session } from "../session.js";
import { shortHash } from "../store/ids.js";
import { diskOf } from "./pass.js";

// The index's stale marks follow from the time, not from the journal, so a step notes those that it adds.

const MARKED_LINE = /^(.*) \[STALE\]$/gm;

export function indexText(shelf: Session): string {
  return diskOf(shelf).read(INDEX_FILE)?.bytes?.toString() ?? "";
}

/** Digests of the lines that have gained a mark. They are not kept as text, which a purge would miss. */
export function marksAddedSince(shelf: Session, earlierText: string): string[] {
  const earlier = new Set(earlierText.split(/\r?\n/));
  return [...indexText(shelf).matchAll(MARKED_LINE)].flatMap(([marked, line = ""]) =>
    earlier.has(line) && !earlier.has(marked) ? shortHash(line) : [],
  );
}

export function removeStaleMarks(shelf: Session, digests: readonly string[]): void {
  const disk = diskOf(shelf);
  const file = disk.read(INDEX_FILE);
  const text = file?.bytes?.toString() ?? "";
  const unmarked = text.replace(MARKED_LINE, (marked, line) =>
    digests.includes(shortHash(line)) ? line : marked,
  );
  if (unmarked === text || !file?.bytes?.equals(Buffer.from(text))) return;
  const spare = disk.replace(INDEX_FILE, file, unmarked)?.spare;
  if (spare !== undefined) disk.remove(spare);
}
