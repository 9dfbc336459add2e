import type { KnowledgeEntry, Listing } from "@yardmaster/memory-core";
import { summaryOf } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { limit, toggle } from "../../parsing/inputs.js";
import { knowledgeFilterFlags } from "../../parsing/knowledge-inputs.js";
import { marksOf } from "../../present/knowledge.js";
import { YdCommand } from "../../yd-command.js";

export default class ListCommand extends YdCommand<Listing<KnowledgeEntry>> {
  static override summary = "List the topics: the pinned ones, then the latest.";
  static override examples = ["agent-knowledge list", "agent-knowledge list --stale"];
  static override flags = {
    ...knowledgeFilterFlags,
    forgotten: toggle("List the forgotten entries instead."),
    limit: limit(100),
  };

  async run(): Promise<Listing<KnowledgeEntry>> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.knowledge.list(flags);
  }

  protected present({ items }: Listing<KnowledgeEntry>): View {
    if (items.length === 0) return [{ aside: "No entries to list." }];
    const rows = items.map((entry) => [
      entry.id,
      entry.type,
      { time: entry.updatedAt },
      marksOf(entry),
      summaryOf(entry.description || entry.body),
    ]);
    return [{ columns: ["topic", "type", "updated", "marks", "summary"], rows }];
  }
}
