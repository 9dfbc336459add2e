import type { AddedTask } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import type { View } from "../../../output/view.js";
import { argument } from "../../../parsing/inputs.js";
import { proofFlags, taskId } from "../../../parsing/task-inputs.js";
import { missingDependencies } from "../../../present/tasks.js";
import { YdCommand } from "../../../yd-command.js";

export default class DepAddCommand extends YdCommand<AddedTask> {
  static override summary = "Make a task wait for another.";
  static override usage = "TASK DEP...";
  static override strict = false;
  static override examples = ["agent-tasks dep add deploy api"];
  static override args = { task: taskId, dep: argument("The task that must be done first.") };
  static override flags = { ...proofFlags };

  async run(): Promise<AddedTask> {
    const { args, flags, rest, memory } = await this.open(DepAddCommand);
    return memory.tasks.addDependencies(args.task, [args.dep, ...rest], flags);
  }

  protected present(task: AddedTask): View {
    return [`${task.id} waits for ${mention(task.dependsOn, 20)}.`, missingDependencies(task)];
  }
}
