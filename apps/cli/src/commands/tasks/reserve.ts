import type { Listing, Reservation } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, text, value } from "../../parsing/inputs.js";
import { proofFlags } from "../../parsing/task-inputs.js";
import { reservationTable } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ReserveCommand extends YdCommand<Listing<Reservation>> {
  static override summary = "Keep files to yourself for a time: all that you name, or none.";
  static override usage = "GLOB...";
  static override strict = false;
  static override examples = [
    "agent-tasks reserve 'src/auth/**' docs/auth.md",
    "agent-tasks reserve package.json --lease 10m --reason 'Upgrading the linter'",
  ];
  static override args = {
    glob: argument("A path, a folder or a glob, in quotes. The files need not exist yet."),
  };
  static override flags = {
    lease: value("DURATION", "How long it lasts; an hour by default. Reserving again renews it."),
    task: value("ID", "Make it last as long as your claim on this task."),
    reason: text(value("TEXT", "What to tell whoever runs into it.")),
    ...proofFlags,
  };

  async run(): Promise<Listing<Reservation>> {
    const { args, flags, rest, memory } = await this.open(ReserveCommand);
    return memory.tasks.reserve([args.glob, ...rest], flags);
  }

  protected present(reserved: Listing<Reservation>): View {
    return reservationTable(reserved);
  }
}
