import type { Listing, Message } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { limit, toggle, value } from "../../parsing/inputs.js";
import { messageInFull } from "../../present/share.js";
import { YdCommand } from "../../yd-command.js";

export default class InboxCommand extends YdCommand<Listing<Message>> {
  static override summary = "Show your messages, until you acknowledge them.";
  static override examples = [
    "agent-share inbox",
    "agent-share inbox --wait --timeout 10m",
    "agent-share inbox --sent",
  ];
  static override flags = {
    wait: toggle("Wait until there is an unread one."),
    timeout: value("DURATION", "Wait, but no longer than this."),
    all: toggle("Include those that you have acknowledged."),
    sent: toggle("Show those that you sent, and who has read them."),
    thread: value("NAME", "Show a whole thread, given its name or a message's id."),
    limit: limit(100),
  };

  async run(): Promise<Listing<Message>> {
    const { flags, memory } = await this.open(InboxCommand);
    return memory.share.inbox(flags);
  }

  protected present({ items }: Listing<Message>): View {
    return items.length === 0 ? [{ aside: "No messages." }] : items.flatMap(messageInFull);
  }
}
