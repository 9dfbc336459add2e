import type { HandoffCheck } from "@yardmaster/memory-core";
import type { View } from "../../../output/view.js";
import { handoffArgs } from "../../../parsing/handoff-inputs.js";
import { stalenessReport } from "../../../present/handoffs.js";
import { YdCommand } from "../../../yd-command.js";

export default class CheckCommand extends YdCommand<HandoffCheck> {
  static override summary = "Say how far the work has moved on since a handoff. It fails from STALE on.";
  static override examples = ["agent-context handoff check", "agent-context handoff check login-form"];
  static override args = handoffArgs;

  async run(): Promise<HandoffCheck> {
    const { args, memory } = await this.open(CheckCommand);
    return memory.handoffs.check(args.file);
  }

  protected present(handoff: HandoffCheck): View {
    return stalenessReport(handoff);
  }

  protected override exitStatus({ stale }: HandoffCheck): number {
    return stale ? 1 : 0;
  }
}
