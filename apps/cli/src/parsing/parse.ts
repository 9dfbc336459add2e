import type { ArgInput, FlagInput } from "@oclif/core/interfaces";
import { parse } from "@oclif/core/parser";
import { badInput, didYouMean } from "@yardmaster/memory-core/app-support";
import { isText } from "./inputs.js";
import { readStandardInput } from "./standard-input.js";
import { type Usage, usageForms } from "./usage.js";
import { sortWords, type TypedFlag } from "./words.js";

export interface Grammar extends Usage {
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

/** oclif refuses a value that reads like one of the flags, even after `=`, so such a value passes behind this. */
const SHIELD = "\uffff";

const flagsByGrammar = new WeakMap<Grammar, FlagInput>();

export function flagsOf(grammar: Grammar): FlagInput {
  const flags = flagsByGrammar.get(grammar) ?? { ...grammar.baseFlags, ...grammar.flags };
  flagsByGrammar.set(grammar, flags);
  return flags;
}

export async function parseWords(
  words: readonly string[],
  grammar: Grammar,
  options: ParseOptions,
): Promise<Parsed> {
  const known = flagsOf(grammar);
  const { flags, positionals, unknownFlags } = sortWords(words, known);
  const seeHelp = `See \`${options.typedName} --help\`.`;
  await refuseMisshapenFlags(flags, unknownFlags, known, seeHelp);

  const names = Object.keys(grammar.args);
  const rest = positionals.slice(names.length);
  const absent = names.slice(positionals.length).filter((name) => grammar.args[name]?.required);
  if (absent.length > 0) {
    throw badInput(
      `${options.typedName} needs ${absent.map((name) => name.toUpperCase()).join(" and ")}.`,
      `It takes ${usageForms(grammar).join(", or ")}. ${seeHelp}`,
    );
  }
  if (grammar.strict && rest.length > 0) {
    throw badInput(`Unexpected argument "${rest[0]}".`, `Put quotes around text that has spaces. ${seeHelp}`);
  }

  const argv = [...flags.map(shielded), "--", ...positionals.slice(0, names.length)];
  const parsed: Omit<Parsed, "rest"> = await parse(argv, { args: grammar.args, flags: known }).catch(
    (error: Error) => {
      throw badInput(asSentence(unshielded(error.message)), seeHelp);
    },
  );
  for (const [name, given] of Object.entries(parsed.flags)) {
    if (typeof given === "string") parsed.flags[name] = unshielded(given);
    else if (Array.isArray(given)) parsed.flags[name] = given.map(unshielded);
  }
  await readDashes(
    [
      [parsed.args, grammar.args],
      [parsed.flags, known],
    ],
    options,
  );
  return { args: parsed.args, flags: parsed.flags, rest };
}

function shielded({ name, value }: TypedFlag): string {
  return value === undefined ? `--${name}` : `--${name}=${value.replace(/^--/, `${SHIELD}--`)}`;
}

function unshielded(value: string): string {
  return value.replace(`${SHIELD}--`, "--");
}

function asSentence(complaint: string): string {
  const bare = complaint.replace(/\s*See more help.*/s, "").replace(/^Parsing (\S+)/, "$1:");
  return `${bare.replace(/\s+/g, " ")}.`;
}

async function refuseMisshapenFlags(
  flags: TypedFlag[],
  unknown: string[],
  known: FlagInput,
  seeHelp: string,
): Promise<void> {
  const [stranger] = unknown[0]?.split("=") ?? [];
  if (stranger !== undefined) {
    const names = Object.keys(known).map((name) => `--${name}`);
    const ifText = `If it is text or part of another command, put -- before it. ${seeHelp}`;
    const inFull = names.filter((name) => name.startsWith(`-${stranger}`));
    throw badInput(
      `There is no flag ${stranger}.`,
      inFull.length > 0
        ? `Did you mean ${inFull.join(" or ")}? ${ifText}`
        : await didYouMean(stranger, stranger.startsWith("--") ? names : [], ifText),
    );
  }
  for (const { name, value } of flags) {
    const takesValue = known[name]?.type === "option";
    if (takesValue && value === undefined)
      throw badInput(
        `--${name} needs a value.`,
        `Write one that starts with -- as --${name}=VALUE. ${seeHelp}`,
      );
    if (!takesValue && value !== undefined) throw badInput(`--${name} takes no value.`, seeHelp);
  }
}

/** Replaces the one text that was given as `-` with standard input, which is read at no other time. */
async function readDashes(
  groups: [Record<string, unknown>, ArgInput | FlagInput][],
  { hasInput }: ParseOptions,
): Promise<void> {
  const dashes = groups.flatMap(([values, definitions]) =>
    Object.keys(values)
      .filter((name) => isText(definitions[name]))
      .flatMap((name) => [values[name]].flat().flatMap((given) => (given === "-" ? { values, name } : []))),
  );
  const [dash, another] = dashes;
  if (dash === undefined) return;
  if (!hasInput)
    throw badInput('"-" cannot read standard input inside a batch.', "Put the text itself in the array.");
  if (another !== undefined) throw badInput('Only one text can be "-".', "Give the others as arguments.");
  const input = await readStandardInput();
  const given = dash.values[dash.name];
  dash.values[dash.name] = Array.isArray(given) ? given.with(given.indexOf("-"), input) : input;
}

/** For a value that may be given as an argument or as a flag. Given both ways, one would be dropped unseen. */
export function argumentOrFlag(
  name: string,
  argument: string | undefined,
  flag: string | undefined,
): string | undefined {
  if (argument !== undefined && flag !== undefined)
    throw badInput(`${name.toUpperCase()} and --${name} are the same thing.`, "Give only one of them.");
  return argument ?? flag;
}
