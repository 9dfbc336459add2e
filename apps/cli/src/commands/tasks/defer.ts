import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { optionalArgument, value } from "../../parsing/inputs.js";
import { argumentOrFlag } from "../../parsing/parse.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class DeferCommand extends YdCommand<ChangedTask> {
  static override summary = "Put a task off, with everything below it.";
  static override examples = [
    "agent-tasks defer docs 3d",
    "agent-tasks defer docs 2031-03-09T14:00",
    "agent-tasks defer docs",
  ];
  static override args = {
    id: taskId,
    until: optionalArgument("A duration, or a local date or time. Without it, until the task is reopened."),
  };
  static override flags = { until: value("WHEN", "The same as UNTIL."), ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(DeferCommand);
    const until = argumentOrFlag("until", args.until, flags.until);
    return memory.tasks.defer(args.id, { until, token: flags.token });
  }

  protected present(task: ChangedTask): View {
    return [
      ...changed("Deferred", task),
      task.deferredUntil === null
        ? "It returns when it is reopened."
        : { fields: [["Returns", { time: task.deferredUntil }]] },
    ];
  }
}
