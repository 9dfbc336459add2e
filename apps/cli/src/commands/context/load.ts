import type { Briefing } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { briefingFlags } from "../../parsing/briefing-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class LoadCommand extends YdCommand<Briefing> {
  static override summary = 'Print the briefing. The same as no verb, "context" or "briefing".';
  static override examples = ["agent-context", "agent-context load --task api --budget 1000"];
  static override flags = { ...briefingFlags };

  async run(): Promise<Briefing> {
    const { flags, memory } = await this.open(LoadCommand);
    return memory.context.briefing(flags);
  }

  protected present({ text }: Briefing): View {
    return [text];
  }
}
