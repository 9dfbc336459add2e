import type { Decision, Listing } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { decisionFilterFlags } from "../../parsing/decision-inputs.js";
import { limit } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class ListCommand extends YdCommand<Listing<Decision>> {
  static override summary = "List decisions, newest first.";
  static override examples = ["agent-decision list", "agent-decision list --tag storage --in-force"];
  static override flags = { ...decisionFilterFlags, limit: limit(100) };

  async run(): Promise<Listing<Decision>> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.decisions.list({ ...flags, inForce: flags["in-force"] });
  }

  protected present({ items }: Listing<Decision>): View {
    if (items.length === 0) return [{ aside: "No decisions to list." }];
    const rows = items.map(({ id, createdAt, agent, topic, decision, supersededBy }) => [
      id,
      { time: createdAt },
      agent,
      topic,
      supersededBy === null ? decision : toned("faint", `(superseded by ${supersededBy}) ${decision}`),
    ]);
    return [{ columns: ["id", "when", "agent", "topic", "decision"], rows }];
  }
}
