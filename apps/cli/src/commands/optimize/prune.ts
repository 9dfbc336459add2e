import type { PruneReport } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { pruneReport } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class PruneCommand extends YdCommand<PruneReport> {
  static override summary = "Drop empty records, and delete the files that nothing refers to.";
  static override examples = ["agent-optimize prune", "agent-optimize prune --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<PruneReport> {
    const { flags, memory } = await this.open(PruneCommand);
    return memory.upkeep.prune({ dryRun: flags["dry-run"] });
  }

  protected present(result: PruneReport): View {
    return pruneReport(result);
  }
}
