import { harmless, oneLine } from "./escape.js";
import type { Block, Cell, Tone } from "./view.js";

/** What differs between a terminal and a pipe. */
export interface Medium {
  paint(text: string, tone: Tone | undefined): string;
  time(iso: string): string;
  table(columns: string[], rows: { text: string; tone: Tone | undefined }[][]): string[];
  exact(content: string): string;
}

export const PIPE: Medium = {
  paint: (text) => text,
  time: (iso) => iso,
  table: (_, rows) => rows.map((row) => row.map(({ text }) => text).join("\t")),
  exact: (content) => content,
};

/** A block as text, with its final line ending. */
export function render(block: Exclude<Block, { aside: string }>, medium: Medium): string {
  const spell = (cell: Cell, clean: (text: string) => string): { text: string; tone: Tone | undefined } => {
    if (typeof cell === "string") return { text: clean(cell), tone: undefined };
    return "time" in cell
      ? { text: medium.time(cell.time), tone: undefined }
      : { text: clean(cell.text), tone: cell.tone };
  };
  const paint = (cell: Cell, clean: (text: string) => string): string => {
    const { text, tone } = spell(cell, clean);
    return medium.paint(text, tone);
  };
  const lines = (all: string[]): string => all.map((line) => `${line}\n`).join("");

  if (Array.isArray(block)) return lines([block.map((cell) => paint(cell, oneLine)).join("")]);
  if (typeof block === "string" || "text" in block || "time" in block) return lines([paint(block, harmless)]);
  if ("trusted" in block) return block.trusted;
  if ("exact" in block) return medium.exact(block.exact);
  if ("rows" in block) {
    const rows = block.rows.map((row) => row.map((cell) => spell(cell, oneLine)));
    return rows.length === 0 ? "" : lines(medium.table(block.columns, rows));
  }
  const filled = block.fields.flatMap(([name, cell]) => (cell ? [{ name: `${name}:`, cell }] : []));
  const width = Math.max(...filled.map(({ name }) => name.length));
  return lines(
    filled.map(({ name, cell }) => `${medium.paint(name.padEnd(width), "faint")} ${paint(cell, oneLine)}`),
  );
}
