import type { Overview } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { plural, type View } from "../../output/view.js";
import { YdCommand } from "../../yd-command.js";

export default class StatusCommand extends YdCommand<Overview> {
  static override summary = "Say in a few lines where things stand.";
  static override examples = ["agent-context status"];

  async run(): Promise<Overview> {
    const { memory } = await this.open(StatusCommand);
    return memory.context.status();
  }

  protected present({
    id,
    caller,
    module,
    claims,
    unread,
    tasks,
    knowledge,
    decisions,
    lastConversationAt,
  }: Overview): View {
    const counts = `${tasks.done} of ${tasks.total} done, ${tasks.ready} ready, ${tasks.claimed} claimed, ${tasks.failed} failed`;
    return [
      {
        fields: [
          ["Project", id],
          ["You", caller],
          ["Module", module],
          ["Your claims", mention(claims)],
          ["Unread", unread > 0 ? plural(unread, "message") : null],
          ["Tasks", counts],
          ["Memory", `${plural(knowledge, "topic")}, ${plural(decisions, "decision")}`],
          ["Last saved", lastConversationAt && { time: lastConversationAt }],
        ],
      },
    ];
  }
}
