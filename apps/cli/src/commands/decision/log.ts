import type { Decision } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { argument, names, text, value, values } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class LogCommand extends YdCommand<Decision> {
  static override summary = "Record a decision and the reason for it.";
  static override examples = [
    'agent-decision log database "Use SQLite" "One file, and no server to run" --alternative PostgreSQL --tag storage',
  ];
  static override args = {
    topic: argument("What it is about, in a word or few."),
    decision: text(argument("What was decided.")),
    reasoning: text(argument("Why.")),
  };
  static override flags = {
    alternative: text(
      values("TEXT", "An option that was turned down. Repeat it for more.", ["alternatives"]),
    ),
    tag: names("TAG", "A tag. Repeat it, or use commas, for more.", ["tags"]),
    task: value("ID", "The task that it was made for."),
    supersedes: value("ID", "The decision that it replaces."),
  };

  async run(): Promise<Decision> {
    const { args, flags, memory } = await this.open(LogCommand);
    const { alternative: alternatives, tag: tags, task, supersedes } = flags;
    return memory.decisions.log({ ...args, alternatives, tags, task, supersedes });
  }

  protected present({ id, topic, supersedes }: Decision): View {
    return [
      [
        "Logged ",
        toned("strong", id),
        ` on ${topic}`,
        supersedes === null ? "." : `, superseding ${supersedes}.`,
      ],
    ];
  }
}
