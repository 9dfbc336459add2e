import type { HandoffResumption } from "@yardmaster/memory-core";
import type { View } from "../../../output/view.js";
import { handoffArgs } from "../../../parsing/handoff-inputs.js";
import { resumptionReport } from "../../../present/handoffs.js";
import { YdCommand } from "../../../yd-command.js";

export default class ResumeCommand extends YdCommand<HandoffResumption> {
  static override summary = "Print a handoff, its chain, what has changed since, and a checklist.";
  static override examples = ["agent-context handoff resume", "agent-context handoff resume login-form"];
  static override args = handoffArgs;

  async run(): Promise<HandoffResumption> {
    const { args, memory } = await this.open(ResumeCommand);
    return memory.handoffs.resume(args.file);
  }

  protected present(handoff: HandoffResumption): View {
    return resumptionReport(handoff);
  }
}
