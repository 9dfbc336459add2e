import type { Listing, Module } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { toned, type View } from "../../output/view.js";
import { limit, names, optionalArgument, text, toggle, value, values } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class ModuleCommand extends YdCommand<Module | Listing<Module>> {
  static override summary = "List the modules, or show or change one and make it your current one.";
  static override examples = [
    "agent-context module",
    'agent-context module billing --summary "Takes payments" --tech Stripe --todo "Retry webhooks"',
  ];
  static override args = { name: optionalArgument("The module. Without it, they are listed.") };
  static override flags = {
    summary: text(value("TEXT", "What it is for.")),
    status: value("WORD", "Such as active, paused or done."),
    todo: values("TEXT", "A to-do to add. Repeat it for more."),
    done: values("TEXT", "A to-do to tick off."),
    tech: names("NAME", "Its tech stack. Repeat it, or use commas."),
    remove: toggle("Remove the module."),
    limit: limit(100),
  };

  async run(): Promise<Module | Listing<Module>> {
    const { args, flags, memory } = await this.open(ModuleCommand);
    const { summary, status, todo: addTodos, done: removeTodos, tech: techStack } = flags;
    const changes = { summary, status, addTodos, removeTodos, techStack };
    const isChange = Object.values(changes).some((change) => change !== undefined);
    if (isChange && flags.remove)
      throw badInput("--remove cannot go with a change to the module.", "Give one or the other.");
    if (args.name === undefined || args.name === "list") {
      if (isChange || flags.remove)
        throw badInput("No module was named.", "Put its name first; `agent-context module` lists them.");
      return memory.context.modules(flags);
    }
    return flags.remove ? memory.context.removeModule(args.name) : memory.context.module(args.name, changes);
  }

  protected present(result: Module | Listing<Module>): View {
    if ("items" in result) {
      const rows = result.items.map(({ id, status, todos, current, summary }) => [
        id,
        status,
        String(todos.length),
        current ? "current" : "",
        summary,
      ]);
      return [
        rows.length === 0
          ? { aside: "No modules yet." }
          : { columns: ["module", "status", "to do", "yours", "summary"], rows },
      ];
    }
    const { id, status, summary, techStack, todos, current } = result;
    if (!current) return [`Removed the module ${id}.`];
    return [
      [toned("strong", id), ` (${status})`],
      summary !== "" && summary,
      techStack.length > 0 && `Tech stack: ${techStack.join(", ")}`,
      ...todos.map((todo) => `- [ ] ${todo}`),
    ];
  }
}
