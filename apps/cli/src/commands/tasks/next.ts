import type { TaskList } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { limit } from "../../parsing/inputs.js";
import { scopeFlags } from "../../parsing/task-inputs.js";
import { taskTable } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class NextCommand extends YdCommand<TaskList> {
  static override summary = "List the tasks that are ready, best first.";
  static override examples = ["agent-tasks next", "agent-tasks next --label backend --limit 1"];
  static override flags = { ...scopeFlags, limit: limit(20) };

  async run(): Promise<TaskList> {
    const { flags, memory } = await this.open(NextCommand);
    return memory.tasks.next(flags);
  }

  protected present(ready: TaskList): View {
    return taskTable(ready, "No task is ready. `agent-tasks status` says why.");
  }
}
