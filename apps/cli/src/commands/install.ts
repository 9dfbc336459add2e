import type { SetupReport } from "@yardmaster/memory-core";
import type { View } from "../output/view.js";
import { dryRun, toggle } from "../parsing/inputs.js";
import { platformArgument } from "../parsing/platform-inputs.js";
import { presentSetup, setupStatus, setupWarnings } from "../present/setup.js";
import { YdCommand } from "../yd-command.js";

export default class InstallCommand extends YdCommand<SetupReport> {
  static override summary = "Set up agent platforms: instructions, skill, MCP server and hooks.";
  static override usage = "[PLATFORM...]";
  static override strict = false;
  static override examples = [
    "yd install --dry-run",
    "yd install claude-code codex",
    "yd install --global gemini-cli",
  ];
  static override args = {
    platform: platformArgument("By default, those that are found."),
  };
  static override flags = {
    global: toggle("Change your own settings, which serve every project."),
    "git-guard": toggle("Also refuse commits of files that another agent has reserved."),
    "follow-links": toggle("Edit a file outside the project if a link in the project leads to it."),
    "dry-run": dryRun(),
  };

  async run(): Promise<SetupReport> {
    const { args, flags, rest, memory } = await this.open(InstallCommand);
    return memory.setup.install({
      platforms: args.platform === undefined ? [] : [args.platform, ...rest],
      global: flags.global,
      gitGuard: flags["git-guard"],
      followLinks: flags["follow-links"],
      dryRun: flags["dry-run"],
      launcher: [process.execPath, this.context.ydScript],
    });
  }

  protected present(report: SetupReport): View {
    return presentSetup(report, "No file needs changing.");
  }

  protected override ids({ changes }: SetupReport): string[] {
    return changes.map(({ id }) => id);
  }

  protected override warnings = setupWarnings;
  protected override exitStatus = setupStatus;
}
