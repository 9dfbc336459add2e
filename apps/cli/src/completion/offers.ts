import { ALIASES, COMMAND_IDS, TOPICS } from "../catalogue.js";
import { loadCommand } from "../load-command.js";
import { suggestionsFor } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export interface Offer {
  word: string;
  summary: string;
}

/**
 * What may be typed next, at each place that a command line can reach. A place is a group (`yd tasks`), a verb
 * (`yd tasks list`), or a flag that awaits its value (`yd tasks list --status`). With no offer, a shell completes files.
 */
export type Offers = Map<string, Offer[]>;

type Flags = Record<string, { type: string; summary?: string | undefined; hidden?: boolean | undefined }>;

const HELP: Flags = { help: { type: "boolean", summary: "Show the help." } };

export async function allOffers(): Promise<Offers> {
  const offers: Offers = new Map();
  const groups = new Set(COMMAND_IDS.flatMap((id) => pathsTo(id).slice(0, -1)));
  for (const path of new Set([...groups, ...COMMAND_IDS, ...Object.keys(ALIASES)])) {
    const place = ["yd", ...path.split("/").filter(Boolean)].join(" ");
    const id = ALIASES[path] ?? path;
    const command = COMMAND_IDS.includes(id) ? await loadCommand(id) : undefined;
    const flags = Object.entries<Flags[string]>({
      ...command?.flags,
      ...YdCommand.baseFlags,
      ...HELP,
    }).filter(([, { hidden }]) => !hidden);
    offers.set(place, [
      ...(groups.has(path) ? await verbsOf(path) : await choicesOf(Object.values(command?.args ?? {})[0])),
      ...flags.map(([name, { summary = "" }]) => ({ word: `--${name}`, summary })),
    ]);
    for (const [name, flag] of flags)
      if (flag.type === "option") offers.set(`${place} --${name}`, await choicesOf(flag));
  }
  return offers;
}

/** For `tasks/dep/add`: the root, `tasks`, `tasks/dep` and itself. */
function pathsTo(id: string): string[] {
  const words = id.split("/");
  return ["", ...words.map((_, at) => words.slice(0, at + 1).join("/"))];
}

function verbsOf(group: string): Promise<Offer[]> {
  const children = COMMAND_IDS.map(pathsTo).flatMap((paths) =>
    paths.includes(group) ? (paths[paths.indexOf(group) + 1] ?? []) : [],
  );
  return Promise.all(
    [...new Set(children)].map(async (path) => ({
      word: path.slice(path.lastIndexOf("/") + 1),
      summary:
        (COMMAND_IDS.includes(path)
          ? (await loadCommand(path)).summary
          : TOPICS[path as keyof typeof TOPICS]) ?? "",
    })),
  );
}

async function choicesOf(definition: object | undefined): Promise<Offer[]> {
  return (await suggestionsFor(definition)).map((word) => ({ word, summary: "" }));
}
