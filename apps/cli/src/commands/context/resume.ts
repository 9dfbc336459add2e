import type { Resumption } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { briefingFlags } from "../../parsing/briefing-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class ResumeCommand extends YdCommand<Resumption> {
  static override summary =
    "Adopt the work that was left in this workspace, and print the briefing and handoff.";
  static override examples = ["agent-context resume"];
  static override flags = { ...briefingFlags };

  async run(): Promise<Resumption> {
    const { flags, memory } = await this.open(ResumeCommand);
    return memory.context.resume(flags);
  }

  protected present({ text }: Resumption): View {
    return [text];
  }

  protected override ids({ adopted }: Resumption): string[] {
    return adopted.claims;
  }
}
