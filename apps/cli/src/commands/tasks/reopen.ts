import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ReopenCommand extends YdCommand<ChangedTask> {
  static override summary = "Make a finished or deferred task open again.";
  static override examples = ["agent-tasks reopen api"];
  static override args = { id: taskId };
  static override flags = { ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(ReopenCommand);
    return memory.tasks.reopen(args.id, flags);
  }

  protected present(task: ChangedTask): View {
    return changed("Reopened", task);
  }
}
