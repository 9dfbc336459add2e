import type { CheckpointList } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { limit, toggle } from "../../parsing/inputs.js";
import { interruption } from "../../present/checkpoints.js";
import { YdCommand } from "../../yd-command.js";

export default class ListCommand extends YdCommand<CheckpointList> {
  static override summary = "List this workspace's checkpoints, newest first.";
  static override examples = ["agent-checkpoint list", "agent-checkpoint list --all"];
  static override flags = { all: toggle("Include every workspace."), limit: limit(100) };

  async run(): Promise<CheckpointList> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.checkpoints.list(flags);
  }

  protected present({ items, interrupted }: CheckpointList): View {
    const rows = items.map(({ id, createdAt, label, automatic, fileCount, agent, workspace, elsewhere }) => [
      id,
      { time: createdAt },
      automatic ? toned("faint", `automatic, ${label}`) : (label ?? ""),
      String(fileCount),
      agent,
      elsewhere ? `${workspace} (on another machine)` : workspace,
    ]);
    return [
      items.length === 0
        ? { aside: "No checkpoints yet. `agent-checkpoint save` makes one." }
        : { columns: ["id", "when", "label", "files", "agent", "workspace"], rows },
      interruption(interrupted),
    ];
  }
}
