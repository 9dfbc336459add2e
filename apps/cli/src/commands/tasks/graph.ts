import type { TaskList } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { choice, toggle } from "../../parsing/inputs.js";
import { scopeFlags } from "../../parsing/task-inputs.js";
import { drawDot, drawMermaid, drawTree } from "../../present/task-graph.js";
import { YdCommand } from "../../yd-command.js";

const FORMATS = ["tree", "mermaid", "dot"] as const;

type Drawing = TaskList & { format: (typeof FORMATS)[number] };

export default class GraphCommand extends YdCommand<Drawing> {
  static override summary = "Draw the tasks as a tree, or as Mermaid or DOT.";
  static override examples = [
    "agent-tasks graph",
    "agent-tasks graph --format mermaid --unfinished",
    "agent-tasks graph --format dot > tasks.dot",
  ];
  static override flags = {
    format: choice(FORMATS, "A tree by default."),
    unfinished: toggle("Leave out done and cancelled tasks."),
    archived: toggle("Include archived tasks."),
    ...scopeFlags,
  };

  async run(): Promise<Drawing> {
    const { flags, memory } = await this.open(GraphCommand);
    const { label, parent, format = "tree" } = flags;
    const all = !flags.unfinished;
    const tasks = await memory.tasks.list({ label, parent, all, archived: all && flags.archived, limit: 0 });
    return { ...tasks, format };
  }

  protected present({ items, format }: Drawing): View {
    if (format === "tree") return items.length === 0 ? [{ aside: "No tasks to draw." }] : drawTree(items);
    return [format === "mermaid" ? drawMermaid(items) : drawDot(items)];
  }
}
