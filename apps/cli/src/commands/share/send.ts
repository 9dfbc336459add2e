import type { SentMessage } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { argument, text, value } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class SendCommand extends YdCommand<SentMessage> {
  static override summary = "Send a message to an agent, a worktree or all.";
  static override examples = [
    'agent-share send worker-2 "The schema has changed; pull before you go on"',
    'agent-share send all "Main is frozen" --thread release',
  ];
  static override args = {
    to: argument("An agent's name, a worktree's folder name, or all."),
    text: text(argument("The message.")),
  };
  static override flags = {
    "reply-to": value("ID", "The message that this answers."),
    thread: value("NAME", "The thread to join or start."),
  };

  async run(): Promise<SentMessage> {
    const { args, flags, memory } = await this.open(SendCommand);
    return memory.share.send({ ...args, replyTo: flags["reply-to"], thread: flags.thread });
  }

  protected present({ id, to }: SentMessage): View {
    return [["Sent ", toned("strong", id), ` to ${to}.`]];
  }

  protected override warnings({ to, recipientKnown, similarNames }: SentMessage): string[] {
    const guess = similarNames.length > 0 ? ` Did you mean ${similarNames.join(" or ")}?` : "";
    return recipientKnown
      ? []
      : [
          `Unknown recipient: no agent or worktree called ${to} has been seen. The message is kept for it.${guess}`,
        ];
  }
}
