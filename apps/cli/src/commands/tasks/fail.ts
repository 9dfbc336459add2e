import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { optionalArgument, text, value } from "../../parsing/inputs.js";
import { argumentOrFlag } from "../../parsing/parse.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { ended } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class FailCommand extends YdCommand<ChangedTask> {
  static override summary = "Give a task up as failed; what waits for it is stuck until it is reopened.";
  static override examples = ['agent-tasks fail api "The staging database is down"'];
  static override args = { id: taskId, reason: text(optionalArgument("Why.")) };
  static override flags = { reason: text(value("TEXT", "The same as REASON.")), ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(FailCommand);
    const reason = argumentOrFlag("reason", args.reason, flags.reason);
    return memory.tasks.fail(args.id, { reason, token: flags.token });
  }

  protected present(task: ChangedTask): View {
    return ended("Failed", task);
  }
}
