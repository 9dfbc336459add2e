import type { SyncReport } from "@yardmaster/memory-core";
import { plural, type View } from "../output/view.js";
import { dryRun, optionalArgument } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export default class SyncCommand extends YdCommand<SyncReport> {
  static override summary = "Carry tasks, decisions and project knowledge in git.";
  static override description =
    "It reads and rewrites one file, which you commit. Claims, conversations and user entries stay out of it.";
  static override examples = ["git pull && yd sync", "yd sync --dry-run"];
  static override args = {
    file: optionalArgument("yardmaster.jsonl at the top of the workspace by default."),
  };
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<SyncReport> {
    const { args, flags, memory } = await this.open(SyncCommand);
    return memory.sync({ file: args.file, dryRun: flags["dry-run"] });
  }

  protected present({ file, received, sent, written, dryRun }: SyncReport): View {
    if (received === 0 && written.length === 0) return [`Already in step with ${file}.`];
    if (dryRun) return [`Would take in ${plural(received, "record")} from ${file}, and write ${sent}.`];
    return [
      `Took in ${plural(received, "record")} from ${file}, and wrote ${sent}.`,
      written.length > 0 && `Commit ${written.join(" and ")}.`,
    ];
  }

  protected override warnings({ settled }: SyncReport): string[] {
    return settled.map(({ id, reason }) => `${id}: ${reason}.`);
  }
}
