import type { Finding, Listing } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun, limit } from "../../parsing/inputs.js";
import { findingTable } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class ReviewCommand extends YdCommand<Listing<Finding>> {
  static override summary = "List what needs someone's judgement.";
  static override examples = ["agent-optimize review"];
  static override flags = { limit: limit(100), "dry-run": dryRun() };

  async run(): Promise<Listing<Finding>> {
    const { flags, memory } = await this.open(ReviewCommand);
    return memory.upkeep.review({ limit: flags.limit });
  }

  protected present(result: Listing<Finding>): View {
    return findingTable(result);
  }
}
