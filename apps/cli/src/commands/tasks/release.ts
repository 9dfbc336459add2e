import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { toggle } from "../../parsing/inputs.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ReleaseCommand extends YdCommand<ChangedTask> {
  static override summary = "Give a claim up, so that someone else can take the task.";
  static override examples = ["agent-tasks release api"];
  static override args = { id: taskId };
  static override flags = {
    force: toggle("Take back anyone's claim. The journal records who did."),
    ...proofFlags,
  };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(ReleaseCommand);
    return memory.tasks.release(args.id, flags);
  }

  protected present(task: ChangedTask): View {
    return changed("Released", task);
  }
}
