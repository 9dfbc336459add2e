import type { KnowledgeVersion, Listing } from "@yardmaster/memory-core";
import { indented, toned, type View } from "../../output/view.js";
import { limit } from "../../parsing/inputs.js";
import { topicArgument } from "../../parsing/knowledge-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class HistoryCommand extends YdCommand<Listing<KnowledgeVersion>> {
  static override summary = "Show an entry's earlier versions, and who wrote them.";
  static override examples = ["agent-knowledge history conventions"];
  static override args = { topic: topicArgument };
  static override flags = { limit: limit(20) };

  async run(): Promise<Listing<KnowledgeVersion>> {
    const { args, flags, memory } = await this.open(HistoryCommand);
    return memory.knowledge.history(args.topic, flags);
  }

  protected present({ items }: Listing<KnowledgeVersion>): View {
    return items.flatMap(
      ({ version, action, agent, at, body }): View => [
        [toned("strong", `Version ${version}`), `: ${action} by ${agent}, `, { time: at }],
        indented(body),
      ],
    );
  }
}
