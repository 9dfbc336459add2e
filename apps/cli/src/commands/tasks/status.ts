import type { Progress } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { progressReport } from "../../present/progress.js";
import { YdCommand } from "../../yd-command.js";

export default class StatusCommand extends YdCommand<Progress> {
  static override summary = "Show progress, who holds what, what is stuck, and the critical path.";
  static override examples = ["agent-tasks status"];

  async run(): Promise<Progress> {
    const { memory } = await this.open(StatusCommand);
    return memory.tasks.status();
  }

  protected present(progress: Progress): View {
    return progressReport(progress);
  }

  protected override ids({ claims, failed, stuck }: Progress): string[] {
    return [...claims, ...failed, ...stuck].map(({ id }) => id);
  }
}
