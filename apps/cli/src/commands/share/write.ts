import type { StateSummary } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { plural, type View } from "../../output/view.js";
import { argument } from "../../parsing/inputs.js";
import { readExactly } from "../../parsing/standard-input.js";
import { YdCommand } from "../../yd-command.js";

export default class WriteCommand extends YdCommand<StateSummary> {
  static override summary = "Share an agent's state: a file, kept exactly.";
  static override examples = [
    "agent-share write worker-1 notes.md",
    "git status | agent-share write worker-1 -",
  ];
  static override args = {
    agent: argument("Whose state it is."),
    file: argument("The file, or - for standard input."),
  };

  async run(): Promise<StateSummary> {
    const { args, memory } = await this.open(WriteCommand);
    if (args.file === "-" && this.context.mode === "batch")
      throw badInput('"-" cannot read standard input inside a batch.', "Give a file's path.");
    return memory.share.write(args.agent, await readExactly(args.file));
  }

  protected present({ id, version, bytes }: StateSummary): View {
    return [`Shared the state of ${id}: version ${version}, ${plural(bytes, "byte")}.`];
  }
}
