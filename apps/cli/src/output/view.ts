export type Tone = "strong" | "faint" | "good" | "busy" | "bad";

/** A time reads as "5m ago" on a terminal, and stays ISO 8601 in a pipe. */
export type Cell = string | { text: string; tone: Tone | undefined } | { time: string };

export type Block =
  | Cell
  /** One line, made of several cells. */
  | Cell[]
  /** Aligned under headings on a terminal; bare rows with tabs in a pipe. */
  | { columns: string[]; rows: Cell[][] }
  /** Names with values, leaving out the empty ones. */
  | { fields: [string, Cell | null | undefined][] }
  /** A remark for standard error, so that a pipe holds only the result. */
  | { aside: string }
  /** Stored content that a pipe must get byte for byte. */
  | { exact: string }
  /** Our own words, styled already. */
  | { trusted: string };

/** False and null entries are skipped, which keeps conditions short. */
export type View = (Block | false | null)[];

export interface Answer {
  value: object;
  view: () => View;
  ids?: string[] | undefined;
  warnings?: string[] | undefined;
  status?: number | undefined;
}

export function toned(tone: Tone | undefined, text: string): Cell {
  return { text, tone };
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function indented(text: string, by = "  "): string {
  return text.trimEnd().replace(/^(?=.)/gm, by);
}

/** A heading and its blocks, or nothing if there are none. */
export function section(heading: string, blocks: View): View {
  return blocks.length === 0 ? [] : ["", toned("strong", heading), ...blocks];
}

/** The first few lines of a list, and a count of the others. */
export function firstOf(lines: readonly Block[], most = 20): View {
  const more = lines.length - most;
  return [
    ...lines.slice(0, most),
    more > 0 && toned("faint", `  and ${more} more (--json lists them all)`),
  ].filter(Boolean);
}

/** The result of a command that has printed as it went, so that `--json` adds nothing more. */
export const PRINTED = {};
