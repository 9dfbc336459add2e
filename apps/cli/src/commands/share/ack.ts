import type { Listing, Message } from "@yardmaster/memory-core";
import { plural, type View } from "../../output/view.js";
import { optionalArgument, toggle } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class AckCommand extends YdCommand<Listing<Message>> {
  static override summary = "Acknowledge messages, which takes them out of your inbox.";
  static override usage = "ID...";
  static override strict = false;
  static override examples = ["agent-share ack m-4k2p9x7d", "agent-share ack --all"];
  static override args = { id: optionalArgument("A message's id.") };
  static override flags = { all: toggle("Acknowledge everything in your inbox.") };

  async run(): Promise<Listing<Message>> {
    const { args, flags, rest, memory } = await this.open(AckCommand);
    return memory.share.ack(flags.all ? "all" : [args.id ?? [], rest].flat());
  }

  protected present({ total }: Listing<Message>): View {
    return [`Acknowledged ${plural(total, "message")}.`];
  }
}
