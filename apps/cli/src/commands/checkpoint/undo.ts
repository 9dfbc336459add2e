import type { Restoration } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { dryRun } from "../../parsing/inputs.js";
import { restoration } from "../../present/checkpoints.js";
import { YdCommand } from "../../yd-command.js";

export default class UndoCommand extends YdCommand<Restoration> {
  static override summary = "Take back this workspace's last restore.";
  static override description =
    "It returns to the moment before that restore, so work done here since goes back too. That work is saved first: a second undo returns it.";
  static override examples = ["agent-checkpoint undo --dry-run", "agent-checkpoint undo"];
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<Restoration> {
    const { flags, memory } = await this.open(UndoCommand);
    return memory.checkpoints.undo({ dryRun: flags["dry-run"] });
  }

  protected present(result: Restoration): View {
    return restoration(result);
  }
}
