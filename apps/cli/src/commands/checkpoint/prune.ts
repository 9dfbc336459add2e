import type { Pruning } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { plural, type View } from "../../output/view.js";
import { count, dryRun, toggle, value } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class PruneCommand extends YdCommand<Pruning> {
  static override summary = "Delete old checkpoints for good, and free their space.";
  static override description =
    "By default it keeps the newest 20 and all from the last week. The save that undo needs is always kept.";
  static override examples = ["agent-checkpoint prune --dry-run", "agent-checkpoint prune --keep 5"];
  static override flags = {
    keep: count("N", "Keep the newest N, and as many automatic saves."),
    "older-than": value("DURATION", "Delete those older than this, but for the newest."),
    all: toggle("Prune in every workspace."),
    "dry-run": dryRun(),
  };

  async run(): Promise<Pruning> {
    const { flags, memory } = await this.open(PruneCommand);
    return memory.checkpoints.prune({
      keep: flags.keep,
      olderThan: flags["older-than"],
      all: flags.all,
      dryRun: flags["dry-run"],
    });
  }

  protected present({ removed, kept, bytesFreed, dryRun }: Pruning): View {
    const freed = dryRun ? "" : `, freeing ${(bytesFreed / 2 ** 20).toFixed(1)} MiB`;
    return [
      `${dryRun ? "Would delete" : "Deleted"} ${plural(removed.length, "checkpoint")}${freed}; ${kept} left.`,
      removed.length > 0 && mention(removed, 20),
    ];
  }

  protected override ids({ removed }: Pruning): string[] {
    return removed;
  }
}
