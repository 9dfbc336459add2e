import { badInput } from "@yardmaster/memory-core/app-support";
import manifest from "../../../package.json" with { type: "json" };
import { type Route, route, typedName } from "./catalogue.js";
import type { Context } from "./context.js";
import { loadCommand } from "./load-command.js";
import type { Answer } from "./output/view.js";
import { flagsOf } from "./parsing/parse.js";
import { asksForHelp, flagWords, sortWords } from "./parsing/words.js";
import { YdCommand } from "./yd-command.js";

/** Runs the command that these words name. */
export async function answer(words: readonly string[], context: Context): Promise<Answer> {
  const found = route(words);
  if (!found.isCommand) return answerForGroup(found, context);

  const Command = await loadCommand(found.path);
  if (sortWords(found.rest, flagsOf(Command)).unknownFlags.some(asksForHelp))
    return help(found.path, context);
  if (context.mode === "batch" && !Command.fitsInBatch) {
    throw badInput(`${typedName(found.path)} cannot run inside a batch.`, "Run it as a command of its own.");
  }
  return new Command(found.rest, context, typedName(found.path)).answer();
}

/** Without a verb there is only help or the version to give. Anything else is a slip, and must not pass for success. */
async function answerForGroup({ path, rest }: Route, context: Context): Promise<Answer> {
  const [first, ...others] = rest;
  if (first === "help") return answer([...path.split("/").filter(Boolean), "--help", ...others], context);
  if (flagWords(rest).includes("--version")) {
    const { version } = manifest;
    return { value: { version }, view: () => [`yardmaster ${version}`], ids: [version] };
  }
  const { positionals, unknownFlags } = sortWords(rest, YdCommand.baseFlags);
  const stray = first?.startsWith("-") ? unknownFlags.find((word) => !asksForHelp(word)) : undefined;
  if (stray !== undefined) {
    throw badInput(
      `${typedName(path)} needs a command before ${stray}.`,
      `\`${typedName(path)} --help\` lists the commands.`,
    );
  }
  if (positionals[0] === undefined) return help(path, context);
  throw await (await import("./help/unknown-verb.js")).unknownVerb(path, positionals[0]);
}

async function help(path: string, context: Context): Promise<Answer> {
  const text = await (await import("./help/help.js")).helpFor(path, context.distFolder);
  return { value: { help: text }, view: () => [{ trusted: `${text}\n` }], ids: text.split("\n") };
}
