import type { Task } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class RemoveCommand extends YdCommand<Task> {
  static override summary = "Delete a task; the journal keeps its history.";
  static override description =
    "Tasks that depend on it become stuck. To keep it on the record instead, cancel it.";
  static override examples = ["agent-tasks remove api"];
  static override args = { id: taskId };
  static override flags = { ...proofFlags };

  async run(): Promise<Task> {
    const { args, flags, memory } = await this.open(RemoveCommand);
    return memory.tasks.remove(args.id, flags);
  }

  protected present(task: Task): View {
    return changed("Removed", task);
  }
}
