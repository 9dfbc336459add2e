import { closeGap, gapAfter, lineEndingOf, type Range, splice } from "./splice.js";
import { type BlockEdit, type Editor, UneditableError } from "./types.js";

/** A marker counts only where it starts a line, so that text may quote one. */
function findBlock(text: string, { begin, end }: BlockEdit["markers"]): Range | undefined {
  const start = `\n${text.replace(/^\uFEFF/, "\n")}`.lastIndexOf(`\n${begin}`);
  if (start === -1) return undefined;
  const close = text.indexOf(`\n${end}`, start);
  if (close === -1) throw new UneditableError(`it has the line ${begin} but no line ${end} after it`);
  return [start, close + 1 + end.length];
}

export const blockEditor: Editor<BlockEdit> = {
  place: ({ markers }) => markers.begin,

  add(text, { markers, lines, atTop }, traces) {
    const ending = lineEndingOf(text);
    const block = [markers.begin, ...lines, markers.end].join(ending);
    const range = findBlock(text, markers);
    if (range !== undefined) {
      traces[markers.begin] ??= { was: text.slice(...range) };
      return splice(text, range, block);
    }
    const gap = atTop ? "" : gapAfter(text);
    traces[markers.begin] = { added: gap };
    const at = atTop ? text.indexOf("\n") + 1 : text.length;
    return splice(text, [at, at], gap + block + ending);
  },

  remove(text, { markers }, traces) {
    const range = findBlock(text, markers);
    if (range === undefined) return text;
    const { was, added } = traces[markers.begin] ?? {};
    if (was !== undefined) return splice(text, range, was);
    return closeGap(text.slice(0, range[0]), text.slice(range[1]), added);
  },
};
