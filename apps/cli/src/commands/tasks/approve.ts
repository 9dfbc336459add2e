import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { optionalArgument, text } from "../../parsing/inputs.js";
import { taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ApproveCommand extends YdCommand<ChangedTask> {
  static override summary = "Accept someone else's task that is in review.";
  static override examples = ["agent-tasks approve api"];
  static override args = { id: taskId, comment: text(optionalArgument("A note to leave on the task.")) };

  async run(): Promise<ChangedTask> {
    const { args, memory } = await this.open(ApproveCommand);
    return memory.tasks.approve(args.id, { comment: args.comment });
  }

  protected present(task: ChangedTask): View {
    return changed("Approved", task);
  }
}
