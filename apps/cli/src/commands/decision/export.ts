import type { DecisionDocument, Listing } from "@yardmaster/memory-core";
import { plural, type View } from "../../output/view.js";
import { decisionFilterFlags } from "../../parsing/decision-inputs.js";
import { optionalArgument } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

type Exported = Listing<DecisionDocument> & { folder: string | null };

export default class ExportCommand extends YdCommand<Exported> {
  static override summary = "Write decisions as Markdown decision records (ADRs).";
  static override examples = [
    "agent-decision export > DECISIONS.md",
    "agent-decision export docs/adr --in-force",
  ];
  static override args = {
    folder: optionalArgument("Write a file for each here, in place of standard output."),
  };
  static override flags = { ...decisionFilterFlags };

  async run(): Promise<Exported> {
    const { args, flags, memory } = await this.open(ExportCommand);
    const exported = await memory.decisions.export({
      ...flags,
      inForce: flags["in-force"],
      folder: args.folder,
    });
    return { ...exported, folder: args.folder ?? null };
  }

  protected present({ items, folder }: Exported): View {
    if (folder !== null) return [`Wrote ${plural(items.length, "decision record")} to ${folder}.`];
    return items.length === 0
      ? [{ aside: "No decisions to export." }]
      : [
          items
            .map(({ markdown }) => markdown)
            .join("\n")
            .trimEnd(),
        ];
  }
}
