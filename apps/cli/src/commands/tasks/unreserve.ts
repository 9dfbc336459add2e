import type { Listing, Reservation } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { optionalArgument } from "../../parsing/inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class UnreserveCommand extends YdCommand<Listing<Reservation>> {
  static override summary = "Give up your reservations.";
  static override usage = "[GLOB...]";
  static override strict = false;
  static override examples = ["agent-tasks unreserve 'src/auth/**'", "agent-tasks unreserve"];
  static override args = { glob: optionalArgument("As it was reserved. Without any, all of yours.") };

  async run(): Promise<Listing<Reservation>> {
    const { args, rest, memory } = await this.open(UnreserveCommand);
    return memory.tasks.unreserve([args.glob ?? [], rest].flat());
  }

  protected present({ items }: Listing<Reservation>): View {
    return [
      items.length === 0
        ? { aside: "You had nothing reserved." }
        : `Freed ${mention(
            items.map(({ id }) => id),
            20,
          )}`,
    ];
  }
}
