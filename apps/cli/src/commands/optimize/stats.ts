import type { MemoryStats } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { memoryStats } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class StatsCommand extends YdCommand<MemoryStats> {
  static override summary = "Show sizes, token estimates and what is stale.";
  static override examples = ["agent-optimize stats"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<MemoryStats> {
    const { memory } = await this.open(StatsCommand);
    return memory.upkeep.stats();
  }

  protected present(result: MemoryStats): View {
    return memoryStats(result);
  }
}
