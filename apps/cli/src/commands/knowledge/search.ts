import { SearchCommand } from "../../search-command.js";

export default class KnowledgeSearchCommand extends SearchCommand {
  static override summary = "Search the entries and pitfalls.";
  static override examples = ['agent-knowledge search "how do we round invoices?"'];

  protected readonly kinds = ["knowledge", "pitfall"] as const;
}
