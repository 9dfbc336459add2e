import { ALIASES, COMMAND_IDS, TOPICS, typedName } from "../catalogue.js";
import { type CommandClass, loadCommand } from "../load-command.js";
import { usageForms } from "../parsing/usage.js";
import { YdCommand } from "../yd-command.js";

/** An argument or flag that this many verbs describe in the same words is explained once, at the top. */
const COMMON_FROM = 6;

interface Definition {
  summary?: string | undefined;
  description?: string | undefined;
  helpValue?: string | string[] | undefined;
  options?: readonly string[] | undefined;
  hidden?: boolean | undefined;
}

/** The text of docs/commands.md. It has lists and no tables, so a formatter finds nothing to align. */
export async function commandReference(): Promise<string> {
  const verbs = await Promise.all(COMMAND_IDS.map(async (id) => ({ id, command: await loadCommand(id) })));
  const common = commonLines(verbs.flatMap(({ command }) => inputLines(command)));
  const groups = [...Object.keys(TOPICS), ""].map((topic) => ({
    name: typedName(topic),
    summary: TOPICS[topic as keyof typeof TOPICS] ?? "Connect agents, and move or check the memory",
    members: verbs.filter(({ id }) => (topic === "" ? !id.includes("/") : id.startsWith(`${topic}/`))),
  }));
  const blocks = [
    "# Commands",
    "<!-- `npm run docs` writes this page from apps/cli/src/commands. -->",
    groups.map(({ name, summary }) => `- [${name}](#${name}): ${summary}.`).join("\n"),
    "`yd tasks claim` is `agent-tasks claim`, and so for all seven. Every verb has `--help`, with examples, and takes:",
    flagLines(YdCommand.baseFlags).join("\n"),
    "Many verbs share these:",
    common.join("\n"),
    ...groups.flatMap(({ name, members }) => [
      `## ${name}`,
      ...members.flatMap(({ id, command }) => verbBlocks(id, command, common)),
    ]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Where one flag has several wordings, only the commonest. */
function commonLines(lines: string[]): string[] {
  const uses = (line: string): number => lines.filter((other) => other === line).length;
  return [...new Set(lines)].filter(
    (line) =>
      uses(line) >= COMMON_FROM &&
      !lines.some((other) => typedIn(other) === typedIn(line) && uses(other) > uses(line)),
  );
}

function typedIn(line: string): string {
  return line.slice("- ".length, line.indexOf(": "));
}

function verbBlocks(id: string, command: CommandClass, common: string[]): string[] {
  const [form, ...otherForms] = usageForms(command).map((usage) => `${typedName(id)} ${usage}`.trim());
  const aliases = Object.keys(ALIASES).filter((alias) => ALIASES[alias] === id);
  const spellings = [...otherForms, ...aliases.map(typedName)].map((spelling) => `\`${spelling}\``);
  const sharedFlags = flagLines(command.flags)
    .filter((line) => common.includes(line))
    .map(typedIn);
  const sentences = [
    prose([command.summary, command.description].filter(Boolean).join(" ")),
    spellings.length > 0 && `Also written ${spellings.join(" or ")}.`,
    sharedFlags.length > 0 && `Takes ${sharedFlags.join(", ")}.`,
  ];
  const ownInputs = inputLines(command).filter((line) => !common.includes(line));
  return [`### \`${form}\``, sentences.filter(Boolean).join(" "), ownInputs.join("\n")];
}

function inputLines({ args, flags }: CommandClass): string[] {
  return [...Object.entries(args).map(([name, arg]) => line(name.toUpperCase(), arg)), ...flagLines(flags)];
}

function flagLines(flags: Record<string, Definition>): string[] {
  return Object.entries(flags)
    .filter(([, { hidden }]) => !hidden)
    .map(([name, flag]) => line(`--${name} ${flag.helpValue ?? flag.options?.join("|") ?? ""}`.trim(), flag));
}

function line(typed: string, { summary, description }: Definition): string {
  return `- \`${typed}\`: ${prose(summary ?? description ?? "")}`;
}

/** Help is plain text. In Markdown its flags and variables read better as code. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|(--[a-z-]+|YD_[A-Z_]+)/g, (found, bare) => (bare ? `\`${bare}\`` : found));
}
