import type { FlagInput } from "@oclif/core/interfaces";

const LONG_FLAG = /^--([a-zA-Z][\w-]*)(?:=(.*))?$/s;
const SHORT_FLAG = /^-[a-zA-Z]$/;

export interface TypedFlag {
  /** The main name, also where an alias was typed. */
  name: string;
  value: string | undefined;
}

export interface Words {
  flags: TypedFlag[];
  positionals: string[];
  unknownFlags: string[];
}

/** The words that could be flags: those before `--`. */
export function flagWords(words: readonly string[]): readonly string[] {
  const end = words.indexOf("--");
  return end === -1 ? words : words.slice(0, end);
}

export function asksForHelp(word: string): boolean {
  return word === "--help" || word === "-h";
}

/**
 * Only a word shaped like `--name` or `-n` is a flag. Whatever merely starts with a dash, such as a list item,
 * is text. A flag's value is the next word, unless that is one of the command's own flags.
 */
export function sortWords(words: readonly string[], known: FlagInput): Words {
  const flagIn = (word: string): TypedFlag | undefined => {
    const [, typed, value] = LONG_FLAG.exec(word) ?? [];
    if (typed === undefined) return undefined;
    const name = Object.keys(known).find((main) => main === typed || known[main]?.aliases?.includes(typed));
    return name === undefined ? undefined : { name, value };
  };
  const leading = flagWords(words);
  const sorted: Words = { flags: [], positionals: [], unknownFlags: [] };
  let awaitingValue: TypedFlag | undefined;
  for (const word of leading) {
    const flag = flagIn(word);
    if (flag !== undefined) sorted.flags.push(flag);
    else if (awaitingValue !== undefined && word !== "--help") awaitingValue.value = word;
    else (looksLikeFlag(word) ? sorted.unknownFlags : sorted.positionals).push(word);
    awaitingValue =
      flag && flag.value === undefined && known[flag.name]?.type === "option" ? flag : undefined;
  }
  return { ...sorted, positionals: sorted.positionals.concat(words.slice(leading.length + 1)) };
}

function looksLikeFlag(word: string): boolean {
  return SHORT_FLAG.test(word) || (LONG_FLAG.test(word) && !/\s/.test(word));
}
