import type { Wiring } from "./types.js";

export type Launch = Pick<Wiring, "launcher" | "settingsFile">;

export function ydCommand({ launcher, settingsFile }: Launch, ...words: string[]): string[] {
  return [...launcher, ...words, ...(settingsFile === undefined ? [] : ["--settings", settingsFile])];
}

const PLAIN_WORD = /^[\w./-]+$/;

export function forSh(words: readonly string[]): string {
  return words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** PowerShell takes typographic single quotes for plain ones. */
export function forPowerShell(words: readonly string[]): string {
  const quoted = words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replace(/['‘-‛]/g, "$&$&")}'`));
  return `& ${quoted.join(" ")}`;
}
