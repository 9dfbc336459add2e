import type { Handoff, Listing } from "@yardmaster/memory-core";
import { toned, type View } from "../../../output/view.js";
import { limit } from "../../../parsing/inputs.js";
import { YdCommand } from "../../../yd-command.js";

export default class ListCommand extends YdCommand<Listing<Handoff>> {
  static override summary = "List the handoffs of every workspace, newest first.";
  static override examples = ["agent-context handoff list"];
  static override flags = { limit: limit(100) };

  async run(): Promise<Listing<Handoff>> {
    const { flags, memory } = await this.open(ListCommand);
    return memory.handoffs.list(flags);
  }

  protected present({ items }: Listing<Handoff>): View {
    if (items.length === 0) return [{ aside: "No handoffs to list." }];
    const rows = items.map(({ id, createdAt, author, status, title, supersededBy }) => [
      id,
      { time: createdAt },
      author ?? "",
      status,
      supersededBy === null ? title : toned("faint", `(superseded by ${supersededBy}) ${title}`),
    ]);
    return [{ columns: ["id", "when", "author", "status", "title"], rows }];
  }
}
