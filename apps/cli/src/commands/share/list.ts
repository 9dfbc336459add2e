import type { Listing, StateSummary } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { limit, toggle } from "../../parsing/inputs.js";
import { stateTable } from "../../present/share.js";
import { YdCommand } from "../../yd-command.js";

export default class ListCommand extends YdCommand<Listing<StateSummary>> {
  static override summary = "List the shared states.";
  static override examples = ["agent-share list"];
  static override flags = { all: toggle("Include archived states."), limit: limit(100) };

  async run(): Promise<Listing<StateSummary>> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.share.list(flags);
  }

  protected present({ items }: Listing<StateSummary>): View {
    return [items.length === 0 ? { aside: "No agent has shared its state." } : stateTable(items)];
  }
}
