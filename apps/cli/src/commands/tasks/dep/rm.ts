import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../../output/view.js";
import { argument } from "../../../parsing/inputs.js";
import { proofFlags, taskId } from "../../../parsing/task-inputs.js";
import { changed, stateCell } from "../../../present/tasks.js";
import { YdCommand } from "../../../yd-command.js";

export default class DepRmCommand extends YdCommand<ChangedTask> {
  static override summary = "Stop a task waiting for another.";
  static override usage = "TASK DEP...";
  static override strict = false;
  static override examples = ["agent-tasks dep rm deploy api"];
  static override args = { task: taskId, dep: argument("The dependency to drop.") };
  static override flags = { ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, rest, memory } = await this.open(DepRmCommand);
    return memory.tasks.removeDependencies(args.task, [args.dep, ...rest], flags);
  }

  protected present(task: ChangedTask): View {
    return [...changed("Unlinked", task), [`${task.id} is `, stateCell(task), "."]];
  }
}
