/** What `lower()` makes of a column. A server would fold a parameter by its locale instead, beyond ASCII. */
export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
