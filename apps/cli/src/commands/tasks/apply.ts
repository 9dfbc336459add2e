import type { AppliedPlan } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import type { View } from "../../output/view.js";
import { argument, dryRun } from "../../parsing/inputs.js";
import { missingDependencies } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ApplyCommand extends YdCommand<AppliedPlan> {
  static override summary = "Load a YAML plan; applying it again changes only what differs.";
  static override description =
    'A plan has "tasks:", a list of tasks with id and title, and any of body, priority, after, parent, labels, files, assignee and nested tasks. Statuses, fields that it leaves out and tasks that it does not name stay as they are.';
  static override examples = ["agent-tasks apply plan.yaml", "agent-tasks apply plan.yaml --dry-run"];
  static override args = { plan: argument("The plan file.") };
  static override flags = { "dry-run": dryRun() };

  async run(): Promise<AppliedPlan> {
    const { args, flags, memory } = await this.open(ApplyCommand);
    return memory.tasks.apply(args.plan, { dryRun: flags["dry-run"] });
  }

  protected present(plan: AppliedPlan): View {
    const counts = `${plan.added.length} added, ${plan.changed.length} changed, ${plan.unchanged} unchanged`;
    return [
      `${plan.dryRun ? "Would apply" : "Applied"} the plan: ${counts}.`,
      plan.changed.length > 0 && `Changed: ${mention(plan.changed, 20)}`,
      missingDependencies(plan),
    ];
  }

  protected override ids(plan: AppliedPlan): string[] {
    return [...plan.added, ...plan.changed];
  }
}
