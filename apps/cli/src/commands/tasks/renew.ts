import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { leaseFlag, proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class RenewCommand extends YdCommand<ChangedTask> {
  static override summary = "Extend your lease on a task.";
  static override examples = ["agent-tasks renew api", "agent-tasks renew api --lease 3h"];
  static override args = { id: taskId };
  static override flags = { lease: leaseFlag, ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(RenewCommand);
    return memory.tasks.renew(args.id, flags);
  }

  protected present(task: ChangedTask): View {
    return [
      ...changed("Renewed", task),
      { fields: [["Lease ends", task.leaseExpiresAt && { time: task.leaseExpiresAt }]] },
    ];
  }
}
