import type { Note } from "@yardmaster/memory-core";
import type { View } from "../../output/view.js";
import { argument, text } from "../../parsing/inputs.js";
import { proofFlags, taskId } from "../../parsing/task-inputs.js";
import { YdCommand } from "../../yd-command.js";

export default class NoteCommand extends YdCommand<Note> {
  static override summary = "Add a note to a task; anyone may.";
  static override examples = [
    'agent-tasks note api "The rate limiter needs Redis 7"',
    "git diff --stat | agent-tasks note api -",
  ];
  static override args = { id: taskId, text: text(argument("The note.")) };
  static override flags = { ...proofFlags };

  async run(): Promise<Note> {
    const { args, flags, memory } = await this.open(NoteCommand);
    return memory.tasks.note(args.id, args.text, flags);
  }

  protected present(note: Note): View {
    return [`Noted on ${note.task}.`];
  }
}
