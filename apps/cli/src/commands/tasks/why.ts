import type { Explanation } from "@yardmaster/memory-core";
import { firstOf, type View } from "../../output/view.js";
import { taskId } from "../../parsing/task-inputs.js";
import { obstacleLines } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class WhyCommand extends YdCommand<Explanation> {
  static override summary = "Explain what keeps a task from being ready.";
  static override examples = ["agent-tasks why deploy"];
  static override args = { id: taskId };

  async run(): Promise<Explanation> {
    const { args, memory } = await this.open(WhyCommand);
    return memory.tasks.why(args.id);
  }

  protected present({ id, ready, obstacles }: Explanation): View {
    if (obstacles.length === 0) return [`${id} is ready.`];
    return [
      ready ? `${id} is ready, but its files are held:` : `${id} is not ready:`,
      ...firstOf(obstacleLines(obstacles), 50),
    ];
  }

  protected override ids({ obstacles }: Explanation): string[] {
    return obstacles.map(({ id }) => id);
  }
}
