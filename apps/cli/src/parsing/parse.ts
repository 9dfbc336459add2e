import type { ArgInput, FlagInput } from "@oclif/core/interfaces";
import { parse } from "@oclif/core/parser";
import { badInput, didYouMean } from "@yardmaster/memory-core/app-support";
import { isText } from "./inputs.js";
import { readStandardInput } from "./standard-input.js";
import { sortWords } from "./words.js";

export interface Grammar {
  args: ArgInput;
  flags: FlagInput;
  baseFlags: FlagInput;
  strict: boolean;
}

interface Parsed {
  args: Record<string, unknown>;
  flags: Record<string, unknown>;
  rest: string[];
}

interface ParseOptions {
  typedName: string;
  /** Whether standard input is free to be read. */
  hasInput: boolean;
}

export async function parseWords(
  words: readonly string[],
  grammar: Grammar,
  options: ParseOptions,
): Promise<Parsed> {
  const known = { ...grammar.baseFlags, ...grammar.flags };
  const { flags, positionals, unknownFlags } = sortWords(words, known);
  const seeHelp = `See \`${options.typedName} --help\`.`;
  await refuseMisshapenFlags(flags, unknownFlags, known, seeHelp);

  const names = Object.keys(grammar.args);
  const rest = positionals.slice(names.length);
  const absent = names.slice(positionals.length).filter((name) => grammar.args[name]?.required);
  if (absent.length > 0)
    throw badInput(`${options.typedName} needs ${absent.join(" and ").toUpperCase()}.`, seeHelp);
  if (grammar.strict && rest.length > 0) {
    throw badInput(`Unexpected argument "${rest[0]}".`, `Put quotes around text that has spaces. ${seeHelp}`);
  }

  const argv = [...flags, "--", ...positionals.slice(0, names.length)];
  const parsed: Omit<Parsed, "rest"> = await parse(argv, { args: grammar.args, flags: known }).catch(
    (error: Error) => {
      throw badInput(error.message.replace(/\s*See more help.*/s, "").replace(/\s+/g, " "), seeHelp);
    },
  );
  await readDashes(
    [
      [parsed.args, grammar.args],
      [parsed.flags, known],
    ],
    options,
  );
  return { args: parsed.args, flags: parsed.flags, rest };
}

async function refuseMisshapenFlags(
  flags: string[],
  unknown: string[],
  known: FlagInput,
  seeHelp: string,
): Promise<void> {
  const [stranger] = unknown[0]?.split("=") ?? [];
  if (stranger !== undefined) {
    const names = Object.keys(known).map((name) => `--${name}`);
    throw badInput(
      `There is no flag ${stranger}.`,
      await didYouMean(stranger, names, `If it is text, put -- before it. ${seeHelp}`),
    );
  }
  for (const word of flags) {
    const [name = ""] = word.slice(2).split("=");
    const type = known[name]?.type;
    if (type === "option" && !word.includes("=")) throw badInput(`--${name} needs a value.`, seeHelp);
    if (type === "boolean" && word.includes("=")) throw badInput(`--${name} takes no value.`, seeHelp);
  }
}

/** Replaces the one text that was given as `-` with standard input, which is read at no other time. */
async function readDashes(
  groups: [Record<string, unknown>, ArgInput | FlagInput][],
  { hasInput }: ParseOptions,
): Promise<void> {
  const dashes = groups.flatMap(([values, definitions]) =>
    Object.keys(values)
      .filter((name) => values[name] === "-" && isText(definitions[name]))
      .map((name) => ({ values, name })),
  );
  const [dash, another] = dashes;
  if (dash === undefined) return;
  if (!hasInput)
    throw badInput('"-" cannot read standard input inside a batch.', "Put the text itself in the array.");
  if (another !== undefined) throw badInput('Only one text can be "-".', "Give the others as arguments.");
  // As in a shell's $(...), the line ending that `echo` adds is no part of the text.
  dash.values[dash.name] = (await readStandardInput()).replace(/^\ufeff|\r?\n$/g, "");
}
