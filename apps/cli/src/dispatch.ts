import { Config } from "@oclif/core/config";
import { badInput, didYouMean } from "@yardmaster/memory-core/app-support";
import manifest from "../../../package.json" with { type: "json" };
import { COMMAND_IDS, type Route, route, typedName } from "./catalogue.js";
import type { Context } from "./context.js";
import { loadCommand } from "./load-command.js";
import type { Answer } from "./output/view.js";
import { flagWords } from "./parsing/words.js";

/** Runs the command that these words name. */
export async function answer(words: readonly string[], context: Context): Promise<Answer> {
  if (words[0] === "help") return help(route(words.slice(1)).path, context);
  const found = route(words);
  const flags = flagWords(found.rest);
  const wantsHelp = flags.includes("--help") || flags.includes("-h");
  if (!found.isCommand) {
    const { version } = manifest;
    if (flags.includes("--version")) return { value: { version }, view: () => [`yardmaster ${version}`] };
    if (found.rest[0] === "help")
      return answer(["help", ...words.filter((word) => word !== "help")], context);
    if (found.rest[0] !== undefined && !found.rest[0].startsWith("-")) throw await unknownVerb(found);
    return help(found.path, context);
  }
  if (wantsHelp) return help(found.path, context);

  const Command = await loadCommand(found.path);
  if (context.mode === "batch" && !Command.fitsInBatch) {
    throw badInput(`${typedName(found.path)} cannot run inside a batch.`, "Run it as a command of its own.");
  }
  // The configuration is not loaded: a verb needs nothing from it, and loading it reads several files.
  return new Command(
    found.rest,
    new Config({ root: context.distFolder }),
    context,
    typedName(found.path),
  ).answer();
}

async function help(path: string, context: Context): Promise<Answer> {
  const text = await (await import("./help/help.js")).helpFor(path, context.distFolder);
  return { value: { help: text }, view: () => [{ trusted: `${text}\n` }] };
}

async function unknownVerb({ path, rest: [verb = ""] }: Route): Promise<Error> {
  const prefix = path === "" ? "" : `${path}/`;
  const verbs = COMMAND_IDS.filter((id) => id.startsWith(prefix)).map(
    (id) => id.slice(prefix.length).split("/")[0] ?? "",
  );
  const elsewhere = COMMAND_IDS.filter((id) => id.endsWith(`/${verb}`)).map((id) => `\`${typedName(id)}\``);
  const listing = `\`${typedName(path)} --help\` lists the commands.`;
  return badInput(
    `${typedName(path)} has no command "${verb}".`,
    path === "" && elsewhere.length > 0
      ? `Did you mean ${elsewhere.join(" or ")}?`
      : await didYouMean(verb, [...new Set(verbs)], listing),
  );
}
