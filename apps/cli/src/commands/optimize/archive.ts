import type { UpkeepReport } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { upkeepReport } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class ArchiveCommand extends YdCommand<UpkeepReport> {
  static override summary = "Put old conversations, daily notes, finished tasks and messages out of view.";
  static override examples = ["agent-optimize archive", "agent-optimize archive --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<UpkeepReport> {
    const { flags, memory } = await this.open(ArchiveCommand);
    return memory.upkeep.archive({ dryRun: flags["dry-run"] });
  }

  protected present(result: UpkeepReport): View {
    return upkeepReport(result);
  }
}
