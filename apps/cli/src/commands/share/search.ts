import { SearchCommand } from "../../search-command.js";

export default class MessageSearchCommand extends SearchCommand {
  static override summary = "Search the messages.";
  static override examples = ["agent-share search schema change"];

  protected readonly kinds = ["message"] as const;
}
