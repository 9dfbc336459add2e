import type { Forgotten } from "@yardmaster/memory-core";
import { badInput, shellWord } from "@yardmaster/memory-core/app-support";
import { section, type View } from "../../output/view.js";
import { argument, toggle } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

type Outcome = Forgotten & { undone: boolean };

export default class ForgetCommand extends YdCommand<Outcome> {
  static override summary = "Hide an entry or a pitfall; or, with --purge, erase it for good.";
  static override examples = [
    "agent-knowledge forget old-build",
    "agent-knowledge forget old-build --undo",
    "agent-knowledge forget customer-list --purge",
  ];
  static override args = { topic: argument("A topic, or a pitfall's id.") };
  static override flags = {
    undo: toggle("Bring it back."),
    purge: toggle("Erase its text and history. This cannot be undone."),
  };

  async run(): Promise<Outcome> {
    const { args, flags, memory } = await this.open(ForgetCommand);
    if (flags.undo && flags.purge)
      throw badInput("A purge cannot be undone.", "Give --undo or --purge, not both.");
    const outcome = await (flags.undo
      ? memory.knowledge.remember(args.topic)
      : memory.knowledge.forget(args.topic, flags));
    return { ...outcome, undone: flags.undo === true };
  }

  protected present({ id, purged, undone, unreached }: Outcome): View {
    if (purged)
      return [
        `Erased ${id} from the store, its history, its file, the search index and the backups.`,
        ...section(
          "It may still be in",
          unreached.map((place) => `  ${place}`),
        ),
      ];
    return [
      undone
        ? `Brought ${id} back.`
        : `Forgot ${id}. \`agent-knowledge forget ${shellWord(id)} --undo\` brings it back.`,
    ];
  }
}
