import type { ChangedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { text, value } from "../../parsing/inputs.js";
import { fieldFlags, fieldsOf, proofFlags, taskId } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class EditCommand extends YdCommand<ChangedTask> {
  static override summary = "Change a task's title, body, priority, parent, labels or files.";
  static override description =
    "Labels and files are replaced, not added to. An empty value clears them, or the parent.";
  static override examples = [
    'agent-tasks edit api --priority 0 --title "Build the public API"',
    'agent-tasks edit api --parent ""',
  ];
  static override args = { id: taskId };
  static override flags = { title: text(value("TEXT", "The title.")), ...fieldFlags, ...proofFlags };

  async run(): Promise<ChangedTask> {
    const { args, flags, memory } = await this.open(EditCommand);
    return memory.tasks.edit(args.id, { ...fieldsOf(flags), token: flags.token });
  }

  protected present(task: ChangedTask): View {
    return changed("Edited", task);
  }
}
