import type { Listing, StateSummary } from "@yardmaster/memory-core";
import { plural, type View } from "../../output/view.js";
import { dryRun, value } from "../../parsing/inputs.js";
import { stateTable } from "../../present/share.js";
import { YdCommand } from "../../yd-command.js";

type Cleaning = Listing<StateSummary> & { dryRun: boolean };

export default class CleanCommand extends YdCommand<Cleaning> {
  static override summary = "Archive the states that are over a day old; they can still be read.";
  static override examples = ["agent-share clean"];
  static override flags = { "older-than": value("DURATION", "Another age than a day."), "dry-run": dryRun() };

  async run(): Promise<Cleaning> {
    const { flags, memory } = await this.open(CleanCommand);
    const dryRun = flags["dry-run"] === true;
    return { ...(await memory.share.clean({ olderThan: flags["older-than"], dryRun })), dryRun };
  }

  protected present({ items, dryRun }: Cleaning): View {
    return [`${dryRun ? "Would archive" : "Archived"} ${plural(items.length, "state")}.`, stateTable(items)];
  }
}
