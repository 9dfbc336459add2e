import type { DecisionChain } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument } from "../../parsing/inputs.js";
import { decisionInFull } from "../../present/decisions.js";
import { YdCommand } from "../../yd-command.js";

export default class ShowCommand extends YdCommand<DecisionChain> {
  static override summary = "Show a decision with the chain of reasoning that led to it.";
  static override examples = ["agent-decision show database"];
  static override args = { id: argument("A decision's id, or a topic for its latest decision.") };

  async run(): Promise<DecisionChain> {
    const { args, memory } = await this.open(ShowCommand);
    return memory.decisions.show(args.id);
  }

  protected present({ chain }: DecisionChain): View {
    return chain.flatMap((decision, index) => [index > 0 && "", ...decisionInFull(decision)]);
  }
}
