import type { YardmasterError } from "@yardmaster/memory-core";
import { badInput, didYouMean } from "@yardmaster/memory-core/app-support";
import { COMMAND_IDS, typedName } from "../catalogue.js";

/** Words that other tools use for one job. Spelling alone would not lead from one to another. */
const SYNONYMS = [
  ["list", "ls"],
  ["remove", "rm", "delete"],
  ["add", "create", "new", "save"],
  ["done", "close", "finish", "complete"],
  ["next", "ready"],
  ["claim", "take", "start"],
  ["edit", "update"],
  ["show", "get", "view"],
  ["restore", "rollback"],
];

/** The refusal of a word that is no command of the group at `path`. */
export async function unknownVerb(path: string, verb: string): Promise<YardmasterError> {
  const prefix = path === "" ? "" : `${path}/`;
  const below = COMMAND_IDS.filter((id) => id.startsWith(prefix));
  const verbs = [...new Set(below.map((id) => id.slice(prefix.length).split("/")[0] ?? ""))];
  const meanings = SYNONYMS.find((words) => words.includes(verb.toLowerCase())) ?? [verb.toLowerCase()];
  const named = below.filter((id) => meanings.some((word) => id.endsWith(`/${word}`)));
  const direct = named.filter((id) => !id.slice(prefix.length).includes("/"));
  const meant = (direct.length > 0 ? direct : named).map((id) => `\`${typedName(id)}\``);
  return badInput(
    `${typedName(path)} has no command "${verb}".`,
    meant.length > 0
      ? `Did you mean ${meant.join(" or ")}?`
      : await didYouMean(verb, verbs, `\`${typedName(path)} --help\` lists the commands.`),
  );
}
