import type { HandoffValidation } from "@yardmaster/memory-core";
import type { View } from "../../../output/view.js";
import { handoffArgs } from "../../../parsing/handoff-inputs.js";
import { validationReport } from "../../../present/handoffs.js";
import { YdCommand } from "../../../yd-command.js";

export default class ValidateCommand extends YdCommand<HandoffValidation> {
  static override summary = "Score a handoff from 0 to 100. It fails under 70, or on a secret.";
  static override examples = ["agent-context handoff validate", "agent-context handoff validate login-form"];
  static override args = handoffArgs;

  async run(): Promise<HandoffValidation> {
    const { args, memory } = await this.open(ValidateCommand);
    return memory.handoffs.validate(args.file);
  }

  protected present(handoff: HandoffValidation): View {
    return validationReport(handoff);
  }

  protected override exitStatus({ passed }: HandoffValidation): number {
    return passed ? 0 : 1;
  }
}
