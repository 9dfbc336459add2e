import { styleText } from "node:util";
import { shortDuration } from "./durations.js";
import { harmless } from "./escape.js";
import type { Medium } from "./render.js";
import type { Tone } from "./view.js";
import { cutToWidth, widthOf } from "./width.js";

const STYLES = { strong: "bold", faint: "dim", good: "green", busy: "yellow", bad: "red" } as const;
const GAP = "  ";
const NARROWEST_COLUMN = 4;

export interface Screen {
  columns: number;
  colour: boolean;
  now: number;
}

export function thisScreen(): Screen {
  return { columns: process.stdout.columns || 80, colour: process.stdout.hasColors(), now: Date.now() };
}

export function terminal({ columns, colour, now }: Screen): Medium {
  const paint = (text: string, tone: Tone | undefined): string =>
    colour && tone !== undefined ? styleText(STYLES[tone], text, { validateStream: false }) : text;
  return {
    paint,
    time: (iso) => relativeTime(Date.parse(iso) - now),
    exact: (content) => harmless(content).replace(/(?<=[^\n])$/, "\n"),
    table(headings, body) {
      const rows = [
        headings.map((text) => ({ text: text.toUpperCase(), tone: "faint" as Tone | undefined })),
        ...body,
      ];
      const used = headings.map((_, at) => at).filter((at) => body.some((row) => row[at]?.text));
      const natural = used.map((at) =>
        rows.reduce((most, row) => Math.max(most, widthOf(row[at]?.text ?? "", columns)), 0),
      );
      const widths = fit(natural, columns - GAP.length * (used.length - 1));
      return rows.map((row) =>
        used
          .map((at, place) => {
            const width = widths[place] ?? 0;
            const text = cutToWidth(row[at]?.text ?? "", width);
            return paint(text, row[at]?.tone) + " ".repeat(width - widthOf(text, width));
          })
          .join(GAP)
          .trimEnd(),
      );
    },
  };
}

/** Narrows the widest columns until all fit. The first holds ids, which are of no use cut short. */
function fit(natural: readonly number[], room: number): number[] {
  const widths = [...natural];
  for (let over = widths.reduce((sum, width) => sum + width, 0) - room; over > 0; over--) {
    const widest = Math.max(...widths.slice(1));
    if (widest <= NARROWEST_COLUMN) break;
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
  return widths;
}

function relativeTime(offset: number): string {
  return offset > 0 ? `in ${shortDuration(offset)}` : `${shortDuration(-offset)} ago`;
}
