import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { text, toggle, value } from "../../parsing/inputs.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { ended } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class DoneCommand extends YdCommand<ChangedTask> {
  static override summary = "Finish a task, and see what that unblocks.";
  static override examples = [
    "agent-tasks done api",
    'agent-tasks done api --result "Routes are in src/api; auth is still a stub."',
  ];
  static override args = { id: taskId };
  static override flags = {
    result: text(value("TEXT", "What came of it, for the tasks that follow.")),
    review: toggle("Hold dependents back until someone else approves it."),
    ...proofFlags,
  };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(DoneCommand);
    return memory.tasks.done(args.id, flags);
  }

  protected present(task: ChangedTask): View {
    if (task.status !== "review") return ended("Finished", task);
    return [...ended("Submitted", task), "It is in review, until someone else approves or rejects it."];
  }
}
