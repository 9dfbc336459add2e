import { badInput, didYouMean } from "@yardmaster/memory-core/app-support";
import { allOffers } from "../completion/offers.js";
import { SCRIPTS } from "../completion/scripts.js";
import type { View } from "../output/view.js";
import { argument, suggesting } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

interface Completion {
  script: string;
}

export default class CompletionCommand extends YdCommand<Completion> {
  static override summary = "Print a shell script that completes verbs, flags and their choices.";
  static override description =
    "It serves yd and the seven agent- commands. Load it from your shell's start-up file.";
  static override examples = [
    'eval "$(yd completion bash)"  # in ~/.bashrc',
    'eval "$(yd completion zsh)"   # in ~/.zshrc, after compinit',
    "yd completion fish | source   # in ~/.config/fish/config.fish",
    "yd completion powershell | Out-String | Invoke-Expression  # in $PROFILE",
  ];
  static override args = { shell: suggesting(argument(`One of ${SHELLS.join(", ")}.`), () => SHELLS) };

  async run(): Promise<Completion> {
    const { args } = await this.read(CompletionCommand);
    const shell = SHELLS.find((name) => name === args.shell.toLowerCase());
    if (shell === undefined) {
      throw badInput(
        `There is no completion for "${args.shell}".`,
        await didYouMean(args.shell, SHELLS, `The shells are ${SHELLS.join(", ")}.`),
      );
    }
    return { script: SCRIPTS[shell](await allOffers()) };
  }

  protected present({ script }: Completion): View {
    return [{ trusted: script }];
  }

  protected override ids({ script }: Completion): string[] {
    return script.trimEnd().split("\n");
  }
}
