import { SearchCommand } from "../../search-command.js";

export default class DecisionSearchCommand extends SearchCommand {
  static override summary = "Search the decisions and their reasons.";
  static override examples = ["agent-decision search database --since 30d"];

  protected readonly kinds = ["decision"] as const;
}
