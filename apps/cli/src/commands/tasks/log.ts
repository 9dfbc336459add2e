import type { Attempt, Listing } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { count, limit } from "../../parsing/inputs.js";
import { taskId } from "../../parsing/task-inputs.js";
import { attemptInFull } from "../../present/run.js";
import { YdCommand } from "../../yd-command.js";

export default class LogCommand extends YdCommand<Listing<Attempt>> {
  static override summary = "Show the output of the runner's attempts at a task.";
  static override examples = ["agent-tasks log api", "agent-tasks log api --attempt 1"];
  static override args = { id: taskId };
  static override flags = { attempt: count("N", "Only this attempt."), limit: limit(10) };

  async run(): Promise<Listing<Attempt>> {
    const { args, flags, memory } = await this.open(LogCommand);
    return memory.tasks.log(args.id, flags);
  }

  protected present({ items }: Listing<Attempt>): View {
    if (items.length === 0) return [{ aside: "The runner has not run this task." }];
    return items.flatMap((attempt, index) => [index > 0 && "", ...attemptInFull(attempt)]);
  }
}
