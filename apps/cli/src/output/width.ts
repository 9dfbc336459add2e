import stringWidth from "string-width";

/** Far more code units than a column of any script takes, so that a huge text need not be measured whole. */
const UNITS_PER_COLUMN = 16;

/** How many terminal columns a text takes, counting no further than just past `most`. */
export function widthOf(text: string, most: number): number {
  return Math.min(stringWidth(text.slice(0, (most + 1) * UNITS_PER_COLUMN)), most + 1);
}

export function cutToWidth(text: string, width: number): string {
  if (widthOf(text, width) <= width) return text;
  let kept = "";
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, width * UNITS_PER_COLUMN))) {
    used += stringWidth(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}
