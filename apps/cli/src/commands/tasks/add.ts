import type { AddedTask } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, names, optionalArgument, text, value } from "../../parsing/inputs.js";
import { fieldFlags, fieldsOf } from "../../parsing/task-inputs.js";
import { changed, missingDependencies } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class AddCommand extends YdCommand<AddedTask> {
  static override summary = "Add a task.";
  static override usage = ["ID TEXT [DEP...]", "TEXT"];
  static override strict = false;
  static override examples = [
    'agent-tasks add schema "Design the schema"',
    'agent-tasks add api "Build the API" schema',
    'agent-tasks add "Fix the flaky login test" --priority 0 --label bug',
  ];
  static override args = {
    id: text(argument("The new task's id; or, given alone, its title, and an id is made.")),
    text: text(optionalArgument("The title.")),
  };
  static override flags = {
    after: names("DEP", "A task that must be done first. Repeat it, or use commas, for more."),
    ...fieldFlags,
    from: value("ID", "The task that you were working on when you found this one."),
  };

  async run(): Promise<AddedTask> {
    const { args, flags, rest, memory } = await this.open(AddCommand);
    const [id, title] = args.text === undefined ? [undefined, args.id] : [args.id, args.text];
    const dependsOn = [...rest, ...(flags.after ?? [])];
    return memory.tasks.add({ ...fieldsOf(flags), id, title, dependsOn, from: flags.from });
  }

  protected present(task: AddedTask): View {
    return [
      ...changed("Added", task),
      missingDependencies(task),
      task.missing.length > 0 &&
        !/\s/.test(task.title) && { aside: "If those words belong to the title, it needs quotes around it." },
    ];
  }
}
