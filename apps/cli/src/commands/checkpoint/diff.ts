import type { CheckpointDiff } from "@yardmaster/memory-core";
import { firstOf, section, type View } from "../../output/view.js";
import { argument, toggle } from "../../parsing/inputs.js";
import { interruption, keptRecordLines, memoryLines } from "../../present/checkpoints.js";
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

  protected present({ id, files, patch, memory, interrupted }: CheckpointDiff): View {
    const isUnchanged = files.length + memory.reversed.length + memory.kept.length === 0;
    return [
      isUnchanged && { aside: `Nothing has changed since ${id}.` },
      files.length > 0 && {
        columns: ["change", "path"],
        rows: files.map(({ change, path }) => [change, path]),
      },
      ...section("A restore would reverse", memoryLines(memory)),
      ...section("A restore would keep", firstOf(keptRecordLines(memory), 50)),
      ...(patch ? ["", { exact: patch }] : []),
      interruption(interrupted),
    ];
  }

  protected override ids({ files }: CheckpointDiff): string[] {
    return files.map(({ path }) => path);
  }
}
