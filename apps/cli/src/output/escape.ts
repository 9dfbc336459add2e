// Control characters, line separators and the marks that reorder text, less tab and line feed.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

function spelledOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Stored text is data: what a terminal would obey is spelled out instead. */
export function harmless(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, spelledOut);
}

export function oneLine(text: string): string {
  return harmless(text).replace(/[\n\t]+/g, " ");
}

/** `JSON.stringify` leaves the upper control characters as they are. */
export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(UNSAFE, spelledOut)}\n`;
}
