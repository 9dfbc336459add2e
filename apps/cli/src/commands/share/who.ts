import type { ActiveAgent, Listing } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { limit, toggle } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class WhoCommand extends YdCommand<Listing<ActiveAgent>> {
  static override summary = "Show the active agents, with their claims and files.";
  static override examples = ["agent-share who"];
  static override flags = { all: toggle("Include everyone who has ever written."), limit: limit(100) };

  async run(): Promise<Listing<ActiveAgent>> {
    const { flags, memory } = await this.open(WhoCommand);
    return memory.share.who(flags);
  }

  protected present({ items }: Listing<ActiveAgent>): View {
    if (items.length === 0) return [{ aside: "Nobody has been active in the last hour." }];
    const rows = items.map(({ id, lastSeenAt, claims, files, unread, workspace }) => [
      id,
      lastSeenAt === null ? "" : { time: lastSeenAt },
      mention(claims.map((claim) => claim.id)),
      mention(files.map((file) => file.id)),
      unread > 0 ? String(unread) : "",
      workspace ?? "",
    ]);
    return [{ columns: ["agent", "seen", "claims", "files", "unread", "workspace"], rows }];
  }
}
