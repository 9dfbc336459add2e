import type { Whereabouts } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { toggle } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class InitCommand extends YdCommand<Whereabouts> {
  static override summary = "Print where the memory is; or, with --local, move it into the checkout.";
  static override examples = ["agent-context init", "agent-context init --local"];
  static override fitsInBatch = false;
  static override flags = {
    local: toggle("Move it to .ai-memory/, with the store and checkpoints kept out of git."),
  };

  async run(): Promise<Whereabouts> {
    const { flags, memory } = await this.open(InitCommand);
    return memory.context.init(flags);
  }

  protected present({ project, folder, source, workspace, movedFrom }: Whereabouts): View {
    return [
      {
        fields: [
          ["Project", project],
          ["Memory", folder],
          ["Chosen by", source],
          ["Workspace", workspace],
          ["Moved from", movedFrom],
        ],
      },
      movedFrom !== null && {
        aside: "Entries of type user stay in your home folder, and are not seen from here.",
      },
    ];
  }

  protected override ids({ folder }: Whereabouts): string[] {
    return [folder];
  }
}
