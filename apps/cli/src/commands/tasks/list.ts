import type { TaskList, TaskStatus } from "@yardmaster/memory-core";
import { TASK_STATUSES } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { limit, names, suggesting, toggle, value } from "../../parsing/inputs.js";
import { scopeFlags } from "../../parsing/task-inputs.js";
import { taskTable } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ListCommand extends YdCommand<TaskList> {
  static override summary = "List the unfinished tasks.";
  static override examples = [
    "agent-tasks list",
    "agent-tasks list --status claimed,failed",
    "agent-tasks list --all --limit 0 --json",
  ];
  static override flags = {
    all: toggle("Include done and cancelled tasks."),
    archived: toggle("Include archived tasks too."),
    status: suggesting(names("STATUS", `Only these: ${TASK_STATUSES.join(", ")}.`), () => TASK_STATUSES),
    assignee: value("AGENT", "Only this agent's."),
    ...scopeFlags,
    limit: limit(100),
  };

  async run(): Promise<TaskList> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.tasks.list({ ...flags, status: flags.status as TaskStatus[] | undefined });
  }

  protected present(tasks: TaskList): View {
    return taskTable(tasks, "No tasks to list.");
  }
}
