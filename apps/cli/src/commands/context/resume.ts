import type { Resumption } from "@yardmaster/memory-core";
import { indented, plural, section, type View } from "../../output/view.js";
import { briefingFlags } from "../../parsing/briefing-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class ResumeCommand extends YdCommand<Resumption> {
  static override summary =
    "Adopt the work that was left in this workspace, and print the briefing and handoff.";
  static override examples = ["agent-context resume"];
  static override flags = { ...briefingFlags };

  async run(): Promise<Resumption> {
    const { flags, memory } = await this.open(ResumeCommand);
    return memory.context.resume(flags);
  }

  protected present({ text, adopted, handoff }: Resumption): View {
    const taken = [
      ...adopted.claims.map((id) => `- The claim on ${id} (token ${adopted.tokens[id]})`),
      ...adopted.reservations.map((glob) => `- The files ${glob}`),
      ...(adopted.messages > 0 ? [`- ${plural(adopted.messages, "unread message")}`] : []),
    ];
    return [
      text,
      ...section("## Adopted", taken),
      ...section(`## Handoff ${handoff?.id}`, handoff ? [indented(handoff.text)] : []),
    ];
  }

  protected override ids({ adopted }: Resumption): string[] {
    return adopted.claims;
  }
}
