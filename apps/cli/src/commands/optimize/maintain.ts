import type { UpkeepReport } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { upkeepReport } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class MaintainCommand extends YdCommand<UpkeepReport> {
  static override summary = "Prune, dedupe, summarize and archive, as one step that can be undone.";
  static override examples = ["agent-optimize maintain", "agent-optimize maintain --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<UpkeepReport> {
    const { flags, memory } = await this.open(MaintainCommand);
    return memory.upkeep.maintain({ dryRun: flags["dry-run"] });
  }

  protected present(result: UpkeepReport): View {
    return upkeepReport(result);
  }
}
