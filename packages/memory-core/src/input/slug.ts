const LONGEST_SLUG = 48;

/** A piece of a file name: letters and digits of any script, joined by dashes. It may be empty. */
export function slugOf(text: string): string {
  const words =
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, LONGEST_SLUG).join("").replace(/-$/, "");
}
