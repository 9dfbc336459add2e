import type { SyncedFile } from "@yardmaster/memory-core";
import { plural, type View } from "../../output/view.js";
import { optionalArgument, value } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class SyncCommand extends YdCommand<SyncedFile> {
  static override summary = "Keep the active context in a platform's own memory file.";
  static override description =
    "The block is at most 150 lines, between markers; the rest of the file is never touched. From then on, save and wrap keep it current. Delete the block to stop that.";
  static override examples = ["agent-context sync", "agent-context sync --file AGENTS.md"];
  static override args = { platform: optionalArgument("claude-code (the default), gemini-cli or openclaw.") };
  static override flags = { file: value("FILE", "Any other file.") };

  async run(): Promise<SyncedFile> {
    const { args, flags, memory } = await this.open(SyncCommand);
    return memory.context.sync({ platform: args.platform, file: flags.file });
  }

  protected present({ id, lines, changed }: SyncedFile): View {
    return [changed ? `Wrote ${plural(lines, "line")} of context to ${id}.` : `${id} is up to date.`];
  }
}
