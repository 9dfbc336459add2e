import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import type { Arg, BooleanFlag, OptionFlag } from "@oclif/core/interfaces";

// The kinds of argument and flag that commands declare. Every argument sets `ignoreStdin`, or oclif would
// fill a missing one from standard input and eat the lines of the shell loop around it.

const texts = new WeakSet<object>();

/** Whether a value of `-` means standard input. */
export function isText(definition: object | undefined): boolean {
  return definition !== undefined && texts.has(definition);
}

export function text<Definition extends object>(definition: Definition): Definition {
  texts.add(definition);
  return definition;
}

type Suggest = () => readonly string[] | Promise<readonly string[]>;

const suggestions = new WeakMap<object, Suggest>();

/** Gives shell completion the words for a value that the core checks, rather than the parser. */
export function suggesting<Definition extends object>(definition: Definition, suggest: Suggest): Definition {
  suggestions.set(definition, suggest);
  return definition;
}

export async function suggestionsFor(
  definition: { options?: readonly string[] } = {},
): Promise<readonly string[]> {
  return definition.options ?? suggestions.get(definition)?.() ?? [];
}

export function argument(description: string): Arg<string> {
  return Args.string({ description, required: true, ignoreStdin: true });
}

export function optionalArgument(description: string): Arg<string | undefined> {
  return Args.string({ description, ignoreStdin: true });
}

export function toggle(summary: string): BooleanFlag<boolean> {
  return Flags.boolean({ summary });
}

export function value(helpValue: string, summary: string): OptionFlag<string | undefined> {
  return Flags.string({ summary, helpValue });
}

export function count(helpValue: string, summary: string): OptionFlag<number | undefined> {
  return Flags.integer({ summary, helpValue });
}

export function choice<const Option extends string>(
  options: readonly Option[],
  summary: string,
): OptionFlag<Option | undefined> {
  return Flags.option({ options })({ summary });
}

/** A flag that may be repeated. */
export function values(
  helpValue: string,
  summary: string,
  aliases: string[] = [],
): OptionFlag<string[] | undefined> {
  return Flags.string({ summary, helpValue, aliases, multiple: true, multipleNonGreedy: true });
}

/** A flag that may be repeated, or hold several names with commas between. */
export function names(
  helpValue: string,
  summary: string,
  aliases: string[] = [],
): OptionFlag<string[] | undefined> {
  return Flags.string({
    summary,
    helpValue,
    aliases,
    multiple: true,
    multipleNonGreedy: true,
    delimiter: ",",
  });
}

export function limit(fallback: number | "all"): OptionFlag<number | undefined> {
  return count("N", `List at most N (${fallback} by default); 0 for all.`);
}

export function dryRun(): BooleanFlag<boolean> {
  return toggle("Show what would change, and change nothing.");
}
