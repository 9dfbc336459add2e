import type { Listing, SharedState } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, count, toggle } from "../../parsing/inputs.js";
import { stateTable } from "../../present/share.js";
import { YdCommand } from "../../yd-command.js";

export default class ReadCommand extends YdCommand<SharedState | Listing<SharedState>> {
  static override summary = "Print an agent's shared state.";
  static override examples = ["agent-share read worker-1", "agent-share read worker-1 --history"];
  static override args = { agent: argument("Whose state to read.") };
  static override flags = {
    history: toggle("List its versions."),
    version: count("N", "An earlier version."),
  };

  async run(): Promise<SharedState | Listing<SharedState>> {
    const { args, flags, memory } = await this.open(ReadCommand);
    return flags.history ? memory.share.history(args.agent) : memory.share.read(args.agent, flags);
  }

  protected present(result: SharedState | Listing<SharedState>): View {
    if ("items" in result) return [stateTable(result.items)];
    return [
      { exact: result.content },
      result.archived && { aside: `This state is archived. It dates from ${result.updatedAt}.` },
    ];
  }
}
