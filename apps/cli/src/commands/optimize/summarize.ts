import type { UpkeepReport } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { upkeepReport } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class SummarizeCommand extends YdCommand<UpkeepReport> {
  static override summary = "Move the older history of long entries to their archive.";
  static override examples = ["agent-optimize summarize", "agent-optimize summarize --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<UpkeepReport> {
    const { flags, memory } = await this.open(SummarizeCommand);
    return memory.upkeep.summarize({ dryRun: flags["dry-run"] });
  }

  protected present(result: UpkeepReport): View {
    return upkeepReport(result);
  }
}
