import * as Flags from "@oclif/core/flags";
import type { Progress } from "@yardmaster/memory-core";
import { runDemo } from "../demo/demo.js";
import { playAgent } from "../demo/worker.js";
import { STDERR, STDOUT } from "../output/streams.js";
import type { View } from "../output/view.js";
import { stopOnSignals } from "../signals.js";
import { YdCommand } from "../yd-command.js";

export default class DemoCommand extends YdCommand<Partial<Progress>> {
  static override summary =
    "Watch workers share a plan, log a decision and roll back, in a temporary folder.";
  static override examples = ["yd demo"];
  static override flags = { "as-worker": Flags.boolean({ hidden: true }) };
  static override fitsInBatch = false;

  async run(): Promise<Partial<Progress>> {
    const { flags } = await this.read(DemoCommand);
    const { ydScript, mode } = this.context;
    if (!flags["as-worker"]) return runDemo(ydScript, mode === "text" ? STDOUT : STDERR);
    await playAgent({ ydScript, cwd: process.cwd(), env: process.env, signal: stopOnSignals() });
    return {};
  }

  protected present({ total }: Partial<Progress>): View {
    return total === undefined
      ? []
      : ["", 'Now try it in a project of yours: agent-tasks add "My first task"'];
  }
}
