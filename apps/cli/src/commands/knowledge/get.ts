import type { KnowledgeEntry } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { count } from "../../parsing/inputs.js";
import { topicArgument } from "../../parsing/knowledge-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class GetCommand extends YdCommand<KnowledgeEntry> {
  static override summary = "Print what is known about a topic.";
  static override examples = [
    "agent-knowledge get conventions",
    "agent-knowledge get conventions --version 1",
  ];
  static override args = { topic: topicArgument };
  static override flags = { version: count("N", "An earlier version.") };

  async run(): Promise<KnowledgeEntry> {
    const { args, flags, memory } = await this.open(GetCommand);
    return memory.knowledge.get(args.topic, flags);
  }

  protected present({ body, stale, updatedAt, archive }: KnowledgeEntry): View {
    return [
      body,
      stale && {
        aside: `[STALE] It was last updated on ${updatedAt.slice(0, 10)}. Check it before you rely on it.`,
      },
      archive !== "" && { aside: "Older text has been archived. Search finds it, and --json holds it." },
    ];
  }
}
