import type { Checkup } from "@yardmaster/memory-core";
import { indented, toned, type View } from "../output/view.js";
import { YdCommand } from "../yd-command.js";

export default class DoctorCommand extends YdCommand<Checkup> {
  static override summary = "Check the memory, git and each platform's wiring.";
  static override description =
    "It says which memory is in use and why, and exits with 1 if anything needs mending.";
  static override examples = ["yd doctor"];

  async run(): Promise<Checkup> {
    const { memory } = await this.open(DoctorCommand);
    return memory.doctor({ launcher: [process.execPath, this.context.ydScript] });
  }

  protected present({ items }: Checkup): View {
    return items.flatMap(
      ({ check, ok, detail, fix }): View => [
        [toned(ok ? "good" : "bad", ok ? "ok     " : "PROBLEM"), ` ${check}: ${detail}`],
        fix !== null && indented(fix, " ".repeat(8)),
      ],
    );
  }

  protected override exitStatus({ healthy }: Checkup): number {
    return healthy ? 0 : 1;
  }
}
