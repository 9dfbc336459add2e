import type { Command } from "@oclif/core/command";
import { Config } from "@oclif/core/config";
import { CommandHelp, HelpFormatter } from "@oclif/core/help";
import manifest from "../../../../package.json" with { type: "json" };
import { COMMAND_IDS, TOPICS, typedName } from "../catalogue.js";
import { loadCommand } from "../load-command.js";
import { usageForms } from "../parsing/usage.js";

const WIDEST = 100;

const ENVIRONMENT: [string, string][] = [
  ["YD_AGENT", "Who is calling; give each terminal or worker a name of its own"],
  ["YD_DATABASE_URL", "A PostgreSQL server to keep the store on"],
  ["YD_MEMORY", "The memory folder; by default the project's own, under ~/.claude/memory/projects"],
  ["YD_WORKSPACE", "The workspace; by default the top of the git work tree, or the current folder"],
];

/** The help for a command, for a group of them, or for `yd` itself where `path` is empty. */
export async function helpFor(path: string, root: string): Promise<string> {
  const [bin = "", ...verb] = typedName(path).split(" ");
  const pjson = {
    name: manifest.name,
    version: manifest.version,
    oclif: { bin, topicSeparator: " " as const },
  };
  const config = await Config.load({ root, pjson, userPlugins: false, devPlugins: false });
  const options = {
    maxWidth: Math.min(process.stdout.columns || WIDEST, WIDEST),
    flagSortOrder: "none" as const,
  };
  if (!COMMAND_IDS.includes(path)) return groupHelp(path, new HelpFormatter(config, options));

  const { summary, description, ...command } = await describe(path, verb.join(" "));
  const page = new CommandHelp(command as Command.Loadable, config, options);
  // oclif would put the description below the flags.
  const opening = [summary, description].flatMap((paragraph) => (paragraph ? page.wrap(paragraph) : []));
  return [...opening, page.generate()].join("\n\n");
}

/** A command class in the form that oclif's manifests have. */
async function describe(path: string, id: string): Promise<Command.Loadable> {
  const command = await loadCommand(path);
  const { summary, description, examples, args, flags, baseFlags } = command;
  const named = (definitions: object): object =>
    Object.fromEntries(
      Object.entries(definitions).map(([name, definition]) => [name, { ...definition, name }]),
    );
  return {
    id,
    summary,
    description,
    usage: usageForms(command).map((form) => [id, form].filter(Boolean).join(" ")),
    examples,
    // Otherwise oclif marks every argument as repeatable; the usage lines say which is.
    strict: true,
    aliases: [],
    args: named(args),
    flags: named({ ...flags, ...baseFlags }),
  } as unknown as Command.Loadable;
}

async function groupHelp(path: string, formatter: HelpFormatter): Promise<string> {
  const prefix = path === "" ? "" : `${path}/`;
  const ids = COMMAND_IDS.filter((id) => (path === "" ? !id.includes("/") : id.startsWith(prefix)));
  const commands = await Promise.all(
    ids.map(
      async (id): Promise<[string, string]> => [
        id.slice(prefix.length).replace("/", " "),
        (await loadCommand(id)).summary ?? "",
      ],
    ),
  );
  const topics = Object.entries(TOPICS).map(([topic, summary]): [string, string] => [
    topic,
    `${summary} (agent-${topic}).`,
  ]);
  const list = (heading: string, rows: [string, string][]): string =>
    formatter.section(heading, formatter.renderList(rows, { indentation: 2, spacer: "\n" }));
  return [
    `${path === "" ? manifest.description : (TOPICS[path as keyof typeof TOPICS] ?? `The ${typedName(path)} commands`)}.`,
    formatter.section("USAGE", `$ ${typedName(path)} COMMAND [--help] [--json]`),
    list("COMMANDS", path === "" ? [...topics, ...commands] : commands),
    ...(path === "" ? [list("ENVIRONMENT", ENVIRONMENT)] : []),
  ].join("\n\n");
}
