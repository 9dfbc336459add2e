import type { KnowledgeEntry, Listing } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { limit } from "../../parsing/inputs.js";
import { knowledgeFilterFlags } from "../../parsing/knowledge-inputs.js";
import { marksOf } from "../../present/knowledge.js";
import { YdCommand } from "../../yd-command.js";

export default class ContextCommand extends YdCommand<Listing<KnowledgeEntry>> {
  static override summary = "Print the entries in full, to read before starting work.";
  static override examples = ["agent-knowledge context", "agent-knowledge context --module billing"];
  static override flags = { ...knowledgeFilterFlags, limit: limit(100) };

  async run(): Promise<Listing<KnowledgeEntry>> {
    const { flags, memory } = await this.open(ContextCommand);
    return memory.knowledge.list(flags);
  }

  protected present({ items }: Listing<KnowledgeEntry>): View {
    if (items.length === 0) return [{ aside: "Nothing is known yet. `agent-knowledge set` starts a topic." }];
    return items.flatMap((entry, index) => [
      index > 0 && "",
      toned("strong", `# ${entry.id} ${marksOf(entry)}`.trimEnd()),
      "",
      entry.body,
    ]);
  }
}
