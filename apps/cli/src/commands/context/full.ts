import type { Briefing } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { briefingFlags } from "../../parsing/briefing-inputs.js";
import { count } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class FullCommand extends YdCommand<Briefing> {
  static override summary = "Print a briefing with every entry and decision, up to 20,000 tokens.";
  static override examples = ["agent-context full"];
  static override flags = {
    ...briefingFlags,
    budget: count("TOKENS", "How long the briefing may be; 20000 by default."),
  };

  async run(): Promise<Briefing> {
    const { flags, memory } = await this.open(FullCommand);
    return memory.context.briefing({ ...flags, full: true });
  }

  protected present({ text }: Briefing): View {
    return [text];
  }
}
