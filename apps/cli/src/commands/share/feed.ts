import type { Feed } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { jsonLine } from "../../output/escape.js";
import { outputMedium, printView } from "../../output/print.js";
import { STDOUT, write } from "../../output/streams.js";
import { PRINTED, type View } from "../../output/view.js";
import { count, limit, toggle } from "../../parsing/inputs.js";
import { feedLine } from "../../present/share.js";
import { stopOnSignals } from "../../signals.js";
import { YdCommand } from "../../yd-command.js";

export default class FeedCommand extends YdCommand<Partial<Feed>> {
  static override summary = "Show what others have changed since you last looked.";
  static override examples = ["agent-share feed", "agent-share feed --follow"];
  static override flags = {
    follow: toggle("Go on to print each change as it comes; with --json, one value a line."),
    after: count("ID", "Start after this item, not where you last looked."),
    peek: toggle("Leave your place where it is."),
    limit: limit(50),
  };

  async run(): Promise<Partial<Feed>> {
    const { flags, memory } = await this.open(FeedCommand);
    if (!flags.follow) return memory.share.feed(flags);
    const { mode } = this.context;
    if (mode === "batch")
      throw badInput("--follow cannot run inside a batch.", "Run it as a command of its own.");
    for await (const item of memory.share.follow({ ...flags, signal: stopOnSignals() })) {
      const isRead =
        mode === "json"
          ? write(STDOUT, jsonLine(item))
          : printView([mode === "quiet" ? item.id : feedLine(item)], await outputMedium());
      if (!isRead) break;
    }
    return PRINTED;
  }

  protected present({ items }: Partial<Feed>): View {
    return items?.length === 0 ? [{ aside: "Nothing new." }] : (items ?? []).map(feedLine);
  }
}
