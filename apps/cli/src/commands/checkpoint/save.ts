import type { SavedCheckpoint } from "@yardmaster/memory-core";
import { firstOf, plural, section, toned, type View } from "../../output/view.js";
import { optionalArgument } from "../../parsing/inputs.js";
import { interruption, spelledReason } from "../../present/checkpoints.js";
import { YdCommand } from "../../yd-command.js";

export default class SaveCommand extends YdCommand<SavedCheckpoint> {
  static override summary = "Save the workspace's files and the state of the memory.";
  static override description =
    "It saves tracked files, and untracked ones that are not ignored, without touching your .git. A file over 100 MiB is skipped and named.";
  static override examples = ["agent-checkpoint save", "agent-checkpoint save before-refactor"];
  static override args = { label: optionalArgument("A name to restore it by.") };

  async run(): Promise<SavedCheckpoint> {
    const { args, memory } = await this.open(SaveCommand);
    return memory.checkpoints.save(args.label);
  }

  protected present({ id, label, fileCount, skipped, interrupted }: SavedCheckpoint): View {
    return [
      ["Saved ", toned("strong", id), label === null ? "" : ` (${label})`, `: ${plural(fileCount, "file")}.`],
      ...section(
        "Skipped",
        firstOf(
          skipped.map(({ path, reason }) => [`  ${path}: ${spelledReason(reason)}`]),
          50,
        ),
      ),
      interruption(interrupted),
    ];
  }
}
