import type { CheckpointDiff } from "@yardmaster/memory-core";
import { section, type View } from "../../output/view.js";
import { argument, toggle } from "../../parsing/inputs.js";
import { memoryLines } from "../../present/checkpoints.js";
import { YdCommand } from "../../yd-command.js";

export default class DiffCommand extends YdCommand<CheckpointDiff> {
  static override summary = "Show what has changed since a checkpoint.";
  static override usage = "ID [PATH...]";
  static override strict = false;
  static override examples = [
    "agent-checkpoint diff latest",
    "agent-checkpoint diff before-refactor src --stat",
  ];
  static override args = { id: argument("A checkpoint's id, its label, or latest.") };
  static override flags = { stat: toggle("Name the changed files without showing their changes.") };

  async run(): Promise<CheckpointDiff> {
    const { args, flags, rest, memory } = await this.open(DiffCommand);
    return memory.checkpoints.diff(args.id, { paths: rest, patch: !flags.stat });
  }

  protected present({ id, files, patch, memory }: CheckpointDiff): View {
    if (files.length + memory.reversed.length === 0) return [{ aside: `Nothing has changed since ${id}.` }];
    return [
      { columns: ["change", "path"], rows: files.map(({ change, path }) => [change, path]) },
      ...section("A restore would reverse", memoryLines(memory)),
      Boolean(patch) && `\n${patch?.trimEnd()}`,
    ];
  }

  protected override ids({ files }: CheckpointDiff): string[] {
    return files.map(({ path }) => path);
  }
}
