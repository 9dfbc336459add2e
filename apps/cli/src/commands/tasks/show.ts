import type { TaskDetail } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { firstOf, indented, section, toned, type View } from "../../output/view.js";
import { taskId } from "../../parsing/task-inputs.js";
import { obstacleLines, stateCell } from "../../present/tasks.js";
import { YdCommand } from "../../yd-command.js";

export default class ShowCommand extends YdCommand<TaskDetail> {
  static override summary = "Show one task in full, with its notes and decisions.";
  static override examples = ["agent-tasks show api"];
  static override args = { id: taskId };

  async run(): Promise<TaskDetail> {
    const { args, memory } = await this.open(ShowCommand);
    return memory.tasks.show(args.id);
  }

  protected present(task: TaskDetail): View {
    const isWaiting = task.status === "open" || task.status === "claimed";
    return [
      [toned("strong", task.id), `: ${task.title}`],
      {
        fields: [
          ["State", stateCell(task)],
          ["Priority", String(task.priority)],
          ["Assignee", task.assignee],
          ["Lease ends", task.leaseExpiresAt && { time: task.leaseExpiresAt }],
          ["After", mention(task.dependsOn, 20)],
          ["Before", mention(task.dependents, 20)],
          ["Parent", task.parent],
          ["Children", mention(task.children, 20)],
          ["Found in", task.from],
          ["Labels", task.labels.join(", ")],
          ["Files", task.files.join(" ")],
          ["Added", { time: task.createdAt }],
          ["Finished", task.finishedAt && { time: task.finishedAt }],
          ["Finished by", task.finishedBy],
          ["Approved by", task.approvedBy],
          ["Branch", task.branch],
          ["Commit", task.commit],
        ],
      },
      task.body !== "" && `\n${task.body.trimEnd()}`,
      ...section("Result", task.result ? [indented(task.result)] : []),
      ...section("Not ready because", firstOf(obstacleLines(isWaiting ? task.obstacles : []))),
      ...section(
        "Notes",
        task.notes.flatMap(
          (note): View => [[`  ${note.agent}, `, { time: note.createdAt }], indented(note.text, "    ")],
        ),
      ),
      ...section(
        "Decisions",
        task.decisions.map(({ id, topic, decision }) => [`  ${id} ${topic}: ${decision}`]),
      ),
    ];
  }
}
