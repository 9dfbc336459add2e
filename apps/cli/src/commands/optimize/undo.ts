import type { UndoneUpkeep } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { undoneUpkeep } from "../../present/upkeep.js";
import { YdCommand } from "../../yd-command.js";

export default class UndoCommand extends YdCommand<UndoneUpkeep> {
  static override summary = "Take back the latest upkeep; repeat it to go further back.";
  static override examples = ["agent-optimize undo", "agent-optimize undo --dry-run"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<UndoneUpkeep> {
    const { flags, memory } = await this.open(UndoCommand);
    return memory.upkeep.undo({ dryRun: flags["dry-run"] });
  }

  protected present(result: UndoneUpkeep): View {
    return undoneUpkeep(result);
  }
}
