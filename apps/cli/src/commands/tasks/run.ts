import type { RunReport } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { runProgress } from "../../output/run-progress.js";
import { STDERR, STDOUT } from "../../output/streams.js";
import type { View } from "../../output/view.js";
import { argument, count, toggle, value, values } from "../../parsing/inputs.js";
import { scopeFlags } from "../../parsing/task-inputs.js";
import { runReport } from "../../present/run.js";
import { stopOnSignals } from "../../signals.js";
import { YdCommand } from "../../yd-command.js";

export default class RunCommand extends YdCommand<RunReport> {
  static override summary = "Run a command for each ready task, until the plan is done.";
  static override description =
    'CMD gets the task on standard input, with YD_TASK, YD_AGENT and YD_CLAIM set. Its exit status decides: 0 is done, 75 is "later", and anything else is failed. The run exits 0 only if nothing failed or is stuck.';
  static override usage = "[FLAGS] -- CMD...";
  static override strict = false;
  static override examples = [
    "agent-tasks run --jobs 4 -- ./work.sh",
    "agent-tasks run --jobs 4 --worktrees --setup 'npm ci' --check 'npm test' --retries 1 -- claude -p",
  ];
  static override fitsInBatch = false;
  static override args = { cmd: argument("The program to run, and its arguments. No shell reads them.") };
  static override flags = {
    jobs: count("N", "How many tasks run at once; 1 by default."),
    retries: count("N", "How many more attempts a failing task gets."),
    backoff: value("DURATION", "The first pause before a retry or after exit 75; 1s by default. It doubles."),
    timeout: value("DURATION", "End a command, and all that it started, after this long."),
    "max-failures": count("N", "Start no more tasks once N have failed."),
    check: value("CMD", "A shell command that must pass before a task counts as done."),
    brief: toggle("Add the briefing for its task to what CMD reads."),
    ...scopeFlags,
    worktrees: toggle("Run each task in a git worktree of its own, and merge its work."),
    base: value("COMMIT", "What the integration branch starts from; HEAD by default."),
    branch: value("NAME", "The integration branch; yd/integration by default."),
    setup: value("CMD", "A shell command that prepares each worktree."),
    copy: values("GLOB", "Untracked files, such as .env, to copy into each worktree."),
  };

  async run(): Promise<RunReport> {
    const { args, flags, rest, memory } = await this.open(RunCommand);
    const { jobs, retries, backoff, timeout, check, label, parent, base, branch, setup, copy } = flags;
    if (!flags.worktrees && (base ?? branch ?? setup ?? copy) !== undefined) {
      throw badInput(
        "--base, --branch, --setup and --copy are about worktrees.",
        "Add --worktrees, or leave them out.",
      );
    }
    const progress = runProgress(this.context.mode === "text" ? STDOUT : STDERR);
    return memory.tasks
      .run({
        command: [args.cmd, ...rest],
        jobs,
        retries,
        backoff,
        timeout,
        check,
        label,
        parent,
        brief: flags.brief,
        maxFailures: flags["max-failures"],
        worktrees: flags.worktrees ? { base, branch, setup, copy } : undefined,
        signal: stopOnSignals(),
        onEvent: this.context.mode === "quiet" ? undefined : (event) => progress.show(event),
      })
      .finally(() => progress.end());
  }

  protected present(report: RunReport): View {
    return runReport(report);
  }

  protected override ids({ failed, stuck, putBack }: RunReport): string[] {
    return [...[...failed, ...stuck].map(({ id }) => id), ...putBack];
  }

  protected override exitStatus({ succeeded }: RunReport): number {
    return succeeded ? 0 : 1;
  }
}
