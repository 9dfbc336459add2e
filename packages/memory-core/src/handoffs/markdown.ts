import type { Listing } from "../input/listing.js";
import { oneLine } from "../input/text.js";
import { redactSecrets } from "../secrets/redact.js";

const LONGEST_QUOTE = 300;

/** The start of a stored text, on one line. Secrets go first, as half of one would not be recognised. */
export function brief(text: string): string {
  const line = oneLine(redactSecrets(text).text);
  return line.length <= LONGEST_QUOTE
    ? line
    : `${line.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The items as text, then a count of those left out and the command that lists them. */
export function linesOf<Item>(
  listing: Listing<Item>,
  command: string,
  line: (item: Item) => string,
): string[] {
  return [...listing.items.map(line), ...leftOut(listing, command)];
}

export function leftOut({ items, total }: Listing<unknown>, command: string): string[] {
  return total > items.length ? [`And ${total - items.length} more: \`${command}\`.`] : [];
}

export function bullets(items: readonly string[], mark = "-"): string {
  return items.map((item) => `${mark} ${oneLine(item)}`).join("\n");
}

export function numbered(items: readonly string[]): string {
  return items.map((item, index) => `${index + 1}. ${oneLine(item)}`).join("\n");
}

/** Empty without rows. */
export function table(columns: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  return [columns, columns.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => oneLine(cell).replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

export function paragraphs(...blocks: (string | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
