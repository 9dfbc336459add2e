import type { SetupReport } from "@yardmaster/memory-core";
import type { View } from "../output/view.js";
import { dryRun, toggle } from "../parsing/inputs.js";
import { platformArgument } from "../parsing/platform-inputs.js";
import { presentSetup, setupStatus, setupWarnings } from "../present/setup.js";
import { YdCommand } from "../yd-command.js";

export default class UninstallCommand extends YdCommand<SetupReport> {
  static override summary = "Take out what install added. The memory stays.";
  static override usage = "[PLATFORM...]";
  static override strict = false;
  static override examples = [
    "yd uninstall --dry-run",
    "yd uninstall claude-code codex",
    "yd uninstall --global gemini-cli",
  ];
  static override args = {
    platform: platformArgument("By default all, and the git guard."),
  };
  static override flags = {
    global: toggle("Change your own settings, which serve every project."),
    "git-guard": toggle("Take out git's pre-commit guard."),
    "follow-links": toggle("Edit a file outside the project if a link in the project leads to it."),
    "dry-run": dryRun(),
  };

  async run(): Promise<SetupReport> {
    const { args, flags, rest, memory } = await this.open(UninstallCommand);
    return memory.setup.uninstall({
      platforms: args.platform === undefined ? [] : [args.platform, ...rest],
      global: flags.global,
      gitGuard: flags["git-guard"],
      followLinks: flags["follow-links"],
      dryRun: flags["dry-run"],
    });
  }

  protected present(report: SetupReport): View {
    return presentSetup(report, "There is nothing to take out.");
  }

  protected override ids({ changes }: SetupReport): string[] {
    return changes.map(({ id }) => id);
  }

  protected override warnings = setupWarnings;
  protected override exitStatus = setupStatus;
}
