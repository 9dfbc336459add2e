import type { SavedEntry } from "@yardmaster/memory-core";
import { badInput, KNOWLEDGE_TYPES } from "@yardmaster/memory-core/app-support";
import { toned, type View } from "../../output/view.js";
import { choice, count, names, optionalArgument, text, toggle, value } from "../../parsing/inputs.js";
import { topicArgument } from "../../parsing/knowledge-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class SetCommand extends YdCommand<SavedEntry> {
  static override summary = "Add to what is known about a topic, or start it.";
  static override examples = [
    'agent-knowledge set conventions "- Use pnpm, never npm"',
    'agent-knowledge set deploys "We deploy from main only" --replace --reason "Release branches are gone"',
    "agent-knowledge set conventions --pin",
  ];
  static override args = {
    topic: topicArgument,
    text: text(
      optionalArgument("What to add. Without it, only the flags apply, and the entry counts as fresh."),
    ),
  };
  static override flags = {
    type: choice(KNOWLEDGE_TYPES, "project by default. A user entry is seen from all your projects."),
    description: value("TEXT", "One line for lists and the index."),
    tag: names("TAG", "A tag. Repeat it, or use commas, for more.", ["tags"]),
    module: value("NAME", "The module that it is about."),
    pin: toggle("Put it first in every briefing; it never goes stale."),
    unpin: toggle("Take the pin off."),
    replace: toggle("Replace the text. The history keeps the old one."),
    reason: value("TEXT", "Why it is replaced, for the dated line that is left."),
    "if-version": count("N", "Only if it is still at the version that you read."),
  };

  async run(): Promise<SavedEntry> {
    const { args, flags, memory } = await this.open(SetCommand);
    const { type, description, tag: tags, module, replace, reason } = flags;
    if (flags.pin && flags.unpin) throw badInput("--pin and --unpin are opposites.", "Give one of them.");
    const pinned = flags.unpin ? false : flags.pin;
    return memory.knowledge.set(args.topic, args.text, {
      type,
      description,
      tags,
      module,
      pinned,
      replace,
      reason,
      ifVersion: flags["if-version"],
    });
  }

  protected present({ id, version }: SavedEntry): View {
    return [["Saved ", toned("strong", id), ` (version ${version}).`]];
  }

  protected override warnings({ similarTopics }: SavedEntry): string[] {
    return similarTopics.map((topic) => `There is a similar topic, ${topic}. The two are kept apart.`);
  }
}
