import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { optionalArgument, text, value } from "../../parsing/inputs.js";
import { argumentOrFlag } from "../../parsing/parse.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class CancelCommand extends YdCommand<ChangedTask> {
  static override summary = "Drop a task that is no longer wanted.";
  static override examples = ['agent-tasks cancel api "Replaced by api-v2"'];
  static override args = { id: taskId, reason: text(optionalArgument("Why.")) };
  static override flags = { reason: text(value("TEXT", "The same as REASON.")), ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(CancelCommand);
    const reason = argumentOrFlag("reason", args.reason, flags.reason);
    return memory.tasks.cancel(args.id, { reason, token: flags.token });
  }

  protected present(task: ChangedTask): View {
    return changed("Cancelled", task);
  }
}
