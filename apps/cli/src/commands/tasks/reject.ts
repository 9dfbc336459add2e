import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, text } from "../../parsing/inputs.js";
import { taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class RejectCommand extends YdCommand<ChangedTask> {
  static override summary = "Send a task in review back to its author, with feedback.";
  static override examples = ['agent-tasks reject api "The error paths have no tests"'];
  static override args = { id: taskId, reason: text(argument("What has to change.")) };

  async run(): Promise<ChangedTask> {
    const { args, memory } = await this.open(RejectCommand);
    return memory.tasks.reject(args.id, args.reason);
  }

  protected present(task: ChangedTask): View {
    return [
      ...changed("Rejected", task),
      task.assignee !== null && `It is open again, for ${task.assignee}.`,
    ];
  }
}
