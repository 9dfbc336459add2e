import type { FlagInput } from "@oclif/core/interfaces";

const LONG_FLAG = /^--([a-zA-Z][\w-]*)(=|$)/;

export interface Words {
  /** Each as `--name` or `--name=value`. */
  flags: string[];
  positionals: string[];
  unknownFlags: string[];
}

/** The words that could be flags: those before `--`. */
export function flagWords(words: readonly string[]): readonly string[] {
  const end = words.indexOf("--");
  return end === -1 ? words : words.slice(0, end);
}

/** Only a word shaped like `--name` is a flag. Whatever merely starts with a dash, such as a list item, is text. */
export function sortWords(words: readonly string[], known: FlagInput): Words {
  const sorted: Words = { flags: [], positionals: [], unknownFlags: [] };
  const flagIn = (word: string | undefined): FlagInput[string] | undefined => {
    const name = LONG_FLAG.exec(word ?? "")?.[1] ?? "";
    return Object.entries(known).find(([main, flag]) => main === name || flag.aliases?.includes(name))?.[1];
  };
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    if (word === "--") return { ...sorted, positionals: [...sorted.positionals, ...words.slice(at + 1)] };
    const flag = flagIn(word);
    const next = words[at + 1];
    if (flag === undefined) {
      (LONG_FLAG.test(word) && !/\s/.test(word) ? sorted.unknownFlags : sorted.positionals).push(word);
    } else if (
      flag.type === "option" &&
      !word.includes("=") &&
      next !== undefined &&
      flagIn(next) === undefined
    ) {
      sorted.flags.push(`${word}=${next}`);
      at++;
    } else {
      sorted.flags.push(word);
    }
  }
  return sorted;
}
