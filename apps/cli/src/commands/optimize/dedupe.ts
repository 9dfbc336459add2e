import type { UpkeepReport } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { upkeepReport } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class DedupeCommand extends YdCommand<UpkeepReport> {
  static override summary = "Merge true duplicates, and suggest the rest.";
  static override examples = ["agent-optimize dedupe", "agent-optimize dedupe --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<UpkeepReport> {
    const { flags, memory } = await this.open(DedupeCommand);
    return memory.upkeep.dedupe({ dryRun: flags["dry-run"] });
  }

  protected present(result: UpkeepReport): View {
    return upkeepReport(result);
  }
}
