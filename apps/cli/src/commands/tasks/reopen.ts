import type { ChangedTask, TaskList } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { optionalArgument, toggle } from "../../parsing/inputs.js";
import { proofFlags, scopeFlags } from "../../parsing/task-inputs.js";
import { changed, taskTable } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ReopenCommand extends YdCommand<ChangedTask | TaskList> {
  static override summary = "Make a finished or deferred task open again.";
  static override examples = ["agent-tasks reopen api", "agent-tasks reopen --failed"];
  static override args = { id: optionalArgument("The task's id.") };
  static override flags = { failed: toggle("Reopen every failed task."), ...scopeFlags, ...proofFlags };

  async run(): Promise<ChangedTask | TaskList> {
    const { args, flags, memory } = await this.open(ReopenCommand);
    if (
      Boolean(flags.failed) === (args.id !== undefined) ||
      (!flags.failed && (flags.label ?? flags.parent))
    ) {
      throw badInput("Say what to reopen.", "Give either ID, or --failed with any of --label and --parent.");
    }
    return args.id === undefined ? memory.tasks.reopenFailed(flags) : memory.tasks.reopen(args.id, flags);
  }

  protected present(result: ChangedTask | TaskList): View {
    return "items" in result ? taskTable(result, "No task has failed.") : changed("Reopened", result);
  }
}
