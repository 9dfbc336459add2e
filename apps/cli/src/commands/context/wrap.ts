import type { Wrap } from "@yardmaster/memory-core";
import { toned, type View } from "../../output/view.js";
import { optionalArgument, text } from "../../parsing/inputs.js";
import { argumentOrFlag } from "../../parsing/parse.js";
import { saveFlags, saveOptionsOf } from "../../parsing/save-inputs.js";
import { passedOver } from "../../present/conversations.js";
import { YdCommand } from "../../yd-command.js";

export default class WrapCommand extends YdCommand<Wrap> {
  static override summary = "End the day: save, park your claims, write a handoff, tidy and checkpoint.";
  static override description =
    'Your claims and reservations here are held for three days, for whoever runs "agent-context resume" in this workspace. If a step fails the others still run, and it exits 1.';
  static override examples = ['agent-context wrap "The API is half built; auth is next"'];
  static override args = { summary: text(optionalArgument("Where things stand.")) };
  static override flags = { ...saveFlags };

  async run(): Promise<Wrap> {
    const { args, flags, memory } = await this.open(WrapCommand);
    return memory.context.wrap({
      ...saveOptionsOf(flags),
      summary: argumentOrFlag("summary", args.summary, flags.summary),
    });
  }

  protected present({ steps }: Wrap): View {
    return [
      {
        columns: ["step", "outcome"],
        rows: steps.map(({ step, outcome, failed }) => [
          step,
          failed ? toned("bad", `failed: ${outcome}`) : outcome,
        ]),
      },
      { aside: "`agent-context resume` carries on from here, under any name." },
    ];
  }

  protected override warnings({ conversation }: Wrap): string[] {
    return conversation === null ? [] : passedOver(conversation);
  }

  protected override exitStatus({ steps }: Wrap): number {
    return steps.some(({ failed }) => failed) ? 1 : 0;
  }
}
