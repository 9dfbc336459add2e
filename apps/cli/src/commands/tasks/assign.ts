import type { ChangedTask } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { optionalArgument, toggle } from "../../parsing/inputs.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class AssignCommand extends YdCommand<ChangedTask> {
  static override summary = "Keep a task for one agent, without starting a lease.";
  static override description = "A holder who assigns the task to someone else gives the claim up.";
  static override usage = "ID AGENT";
  static override examples = ["agent-tasks assign api worker-2", "agent-tasks assign api --none"];
  static override args = { id: taskId, agent: optionalArgument("The only agent who may claim it.") };
  static override flags = { none: toggle("Free the task for anyone."), ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(AssignCommand);
    if (Boolean(args.agent) === Boolean(flags.none))
      throw badInput("Say whom the task is for.", "Give either AGENT or --none.");
    return memory.tasks.assign(args.id, args.agent ?? null, flags);
  }

  protected present(task: ChangedTask): View {
    return [
      ...changed(task.assignee === null ? "Unassigned" : "Assigned", task),
      task.assignee !== null && `Assignee: ${task.assignee}`,
    ];
  }
}
