import { SearchCommand } from "../../search-command.js";

export default class TaskSearchCommand extends SearchCommand {
  static override summary = "Search the tasks, with their notes and results.";
  static override examples = ["agent-tasks search lib/pay.ts"];

  protected readonly kinds = ["task"] as const;
}
