/** The comments that fence our part of a file that others write to as well. */
export interface Markers {
  begin: string;
  end: string;
}

export interface Surroundings {
  before: string;
  after: string;
  /** Whether the file already has the block. */
  found: boolean;
}

/** Where `marker` next starts a line. */
function lineOf(text: string, marker: string, from: number): number {
  const at = text.indexOf(`\n${marker}`, from);
  return at === -1 ? -1 : at + 1;
}

/** The text outside the markers. With either missing, all of it is outside: nothing is guessed to be ours. */
export function aroundBlock(text: string, { begin, end }: Markers): Surroundings {
  // The first block is ours, and later words that quote a marker are not part of it.
  const first = text.indexOf(begin);
  const close = first === -1 ? -1 : lineOf(text, end, first);
  const open = close === -1 ? -1 : text.lastIndexOf(begin, close);
  if (open === -1) return { before: text, after: "", found: false };
  return { before: text.slice(0, open), after: text.slice(close + end.length), found: true };
}

/** Puts `lines` between the markers, adding them at the end if need be, and keeps every other byte. */
export function withBlock(text: string, markers: Markers, lines: readonly string[]): string {
  const lineEnding = text.includes("\r\n") ? "\r\n" : "\n";
  const { before, after, found } = aroundBlock(text, markers);
  const block = [markers.begin, ...lines.map((line) => line.replace(/<!--/g, "&lt;!--")), markers.end].join(
    lineEnding,
  );
  if (found) return before + block + after;
  const gap = text === "" ? "" : text.endsWith("\n") ? lineEnding : lineEnding + lineEnding;
  return before + gap + block + lineEnding;
}
