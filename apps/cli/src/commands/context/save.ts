import type { SavedConversation } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { saveFlags, saveOptionsOf } from "../../parsing/save-inputs.js";
import { passedOver, savedConversation } from "../../present/conversations.js";
import { YdCommand } from "../../yd-command.js";

export default class SaveCommand extends YdCommand<SavedConversation> {
  static override summary = "Record this conversation, from its transcript or in your own words.";
  static override examples = [
    "agent-context save",
    "agent-context save --session transcript.jsonl",
    'agent-context save --summary "Login works" --decision "auth :: Use cookies :: No tokens in scripts" --next "Add logout"',
  ];
  static override flags = saveFlags;

  async run(): Promise<SavedConversation> {
    const { flags, memory } = await this.open(SaveCommand);
    return memory.conversations.save(saveOptionsOf(flags));
  }

  protected present(saved: SavedConversation): View {
    return savedConversation(saved);
  }

  protected override ids({ id }: SavedConversation): string[] {
    return id === null ? [] : [id];
  }

  protected override warnings(saved: SavedConversation): string[] {
    return passedOver(saved);
  }
}
