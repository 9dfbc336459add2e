import type { ClaimedTask } from "@yardmaster/memory-core";
import { indented, section, type View } from "../../output/view.js";
import { optionalArgument, toggle, value } from "../../parsing/inputs.js";
import { leaseFlag, scopeFlags } from "../../parsing/task-inputs.js";
import { changed } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ClaimCommand extends YdCommand<ClaimedTask> {
  static override summary = "Take a task, so that nobody else does.";
  static override description =
    "A claim lasts an hour unless --lease says otherwise. Exits 3 if the task is held or blocked, and 5 if there is nothing to claim.";
  static override usage = "[ID] [AGENT]";
  static override examples = [
    "agent-tasks claim api",
    "agent-tasks claim api worker-1 --lease 15m",
    "agent-tasks claim --wait --quiet",
  ];
  static override args = {
    id: optionalArgument("The task. Without it, the best ready one."),
    agent: optionalArgument("The agent to claim it for. Without it, the caller."),
  };
  static override flags = {
    lease: leaseFlag,
    wait: toggle("Wait for as long as work under way may still free a task."),
    timeout: value("DURATION", "Wait, but no longer than this."),
    ...scopeFlags,
  };

  async run(): Promise<ClaimedTask> {
    const { args, flags, memory } = await this.open(ClaimCommand);
    const { label, parent, lease, wait, timeout } = flags;
    return memory.tasks.claim({ id: args.id, assignee: args.agent, label, parent, lease, wait, timeout });
  }

  protected present(task: ClaimedTask): View {
    return [
      ...changed("Claimed", task),
      {
        fields: [
          ["Holder", task.assignee],
          ["Lease ends", task.leaseExpiresAt && { time: task.leaseExpiresAt }],
          ["Token", task.token],
          ["Taken over from", task.tookOverFrom],
          ["Files", task.files.join(" ")],
        ],
      },
      task.body !== "" && `\n${task.body.trimEnd()}`,
      ...section("Sent back by a reviewer", task.feedback ? [indented(task.feedback)] : []),
    ];
  }

  protected override warnings({ missingCommits }: ClaimedTask): string[] {
    return missingCommits.map(
      ({ id, commit, branch }) =>
        `This worktree is missing the work of ${id}: commit ${commit.slice(0, 12)}${branch === null ? "" : `, on ${branch}`}. Merge it first.`,
    );
  }
}
