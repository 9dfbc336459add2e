import type { Restoration } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, choice, dryRun, toggle } from "../../parsing/inputs.js";
import { restoration } from "../../present/checkpoints.js";
import { YdCommand } from "../../yd-command.js";

export default class RestoreCommand extends YdCommand<Restoration> {
  static override summary = "Put the files back, and reverse this workspace's changes to the memory.";
  static override description =
    "It saves the present state first, so that undo can bring it back. Decisions, other worktrees' work and git's history stay. With paths, only those files are restored.";
  static override usage = "ID [PATH...]";
  static override strict = false;
  static override examples = [
    "agent-checkpoint restore latest --dry-run",
    "agent-checkpoint restore before-refactor",
    "agent-checkpoint restore latest src/app.ts",
  ];
  static override args = { id: argument("A checkpoint's id, its label, or latest.") };
  static override flags = {
    only: choice(["files", "memory"], "Restore only one of the two."),
    all: toggle("Reverse every workspace's changes to the memory."),
    "dry-run": dryRun(),
  };

  async run(): Promise<Restoration> {
    const { args, flags, rest, memory } = await this.open(RestoreCommand);
    return memory.checkpoints.restore(args.id, {
      paths: rest,
      only: flags.only,
      all: flags.all,
      dryRun: flags["dry-run"],
    });
  }

  protected present(result: Restoration): View {
    return restoration(result);
  }
}
