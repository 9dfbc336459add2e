import type { ImportReport } from "@yardmaster/memory-core";
import { firstOf, plural, section, type View } from "../output/view.js";
import { argument, dryRun } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export default class ImportCommand extends YdCommand<ImportReport> {
  static override summary = "Bring in a Beads task graph.";
  static override description =
    "It is one transaction, and the source is never changed. Importing twice adds nothing.";
  static override examples = ["yd import .beads/issues.jsonl"];
  static override args = { path: argument("The file, or the folder that holds it.") };
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<ImportReport> {
    const { args, flags, memory } = await this.open(ImportCommand);
    return memory.import(args.path, { dryRun: flags["dry-run"] });
  }

  protected present({ source, format, added, alreadyKnown, leftOut, dryRun }: ImportReport): View {
    const counts = `${plural(added.tasks, "task")} and ${plural(added.dependencies, "dependency", "dependencies")}`;
    return [
      `${dryRun ? "Would import" : "Imported"} ${counts} from ${source} (${format}).`,
      alreadyKnown > 0 && `${plural(alreadyKnown, "task")} already known, and left as they are.`,
      ...section(
        `Left out (${leftOut.length})`,
        firstOf(leftOut.map(({ what, id, reason, line }) => [`  line ${line}: ${what} ${id}: ${reason}`])),
      ),
    ];
  }
}
