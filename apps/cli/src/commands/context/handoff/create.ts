import type { Handoff } from "@yardmaster/memory-core";
import type { View } from "../../../output/view.js";
import { names, optionalArgument, text, value, values } from "../../../parsing/inputs.js";
import { YdCommand } from "../../../yd-command.js";

export default class CreateCommand extends YdCommand<Handoff> {
  static override summary = "Write a handoff with all that git and the memory know.";
  static override examples = [
    "agent-context handoff create login-form",
    'agent-context handoff create login-form --summary "The form posts; errors are not shown yet." --next "Show errors"',
  ];
  static override args = { slug: optionalArgument("The end of the file's name.") };
  static override flags = {
    title: value("TEXT", "Its title."),
    summary: text(value("TEXT", "Where the work stands. With one, no placeholders are written.")),
    next: values("TEXT", "A next step."),
    context: text(value("TEXT", "What the next agent must know.")),
    "continues-from": value("FILE", "The handoff before this one; the latest by default."),
    supersedes: names("FILE", "Handoffs that this one replaces."),
  };

  async run(): Promise<Handoff> {
    const { args, flags, memory } = await this.open(CreateCommand);
    return memory.handoffs.create({
      ...flags,
      slug: args.slug,
      nextSteps: flags.next,
      continuesFrom: flags["continues-from"],
    });
  }

  protected present({ file, status }: Handoff): View {
    return [
      file,
      status !== "Complete" && {
        aside: "Replace each [TODO: …] in it, then run `agent-context handoff validate`.",
      },
    ];
  }
}
