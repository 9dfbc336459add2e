import { unwritableFolder } from "../project/memory-folder.js";
import { variablesFor } from "../project/variables.js";
import type { Session } from "../session.js";
import { dependencyCommits } from "../tasks/commits.js";
import { AttemptLog } from "./attempt-log.js";
import { logFile, requireAttempt } from "./attempts.js";
import { type Command, type Exit, runChild } from "./child.js";
import { type Assignment, taskOfAttempt, type Verdict } from "./ledger.js";
import type { RunSettings } from "./settings.js";
import { AttemptFailure, type Site, type Sites } from "./site.js";

/** EX_TEMPFAIL: the command asks to be run again later, as under a rate limit. */
const TRY_LATER = 75;

export interface AttemptContext {
  session: Session;
  settings: RunSettings;
  sites: Sites;
  /** Fires when the run is interrupted or the claim is lost. */
  signal: AbortSignal;
  noteChild(pid: number | undefined): void;
}

/** Runs the set-up, the command and the check for one task. Also returns how many secrets were kept out of its log. */
export async function runAttempt(
  context: AttemptContext,
  assignment: Assignment,
): Promise<Verdict & { redacted: number }> {
  const { folder } = context.session.setting.location;
  const log = new AttemptLog(logFile(folder, assignment.attempt.id));
  const site = await context.sites.open(assignment, () =>
    context.session.read((reader) => dependencyCommits(reader, assignment.task)),
  );
  const verdict = await work(context, assignment, site, log).catch((error: unknown): Verdict => {
    if (context.signal.aborted) return { outcome: "interrupted" };
    if (error instanceof AttemptFailure)
      return { outcome: "failed", cause: error.message, summary: error.summary };
    throw error;
  });
  const branch = await site.leave({ keepEvenIfEmpty: verdict.outcome === "failed" });
  if (log.failure !== undefined) throw unwritableFolder(folder, log.failure);
  return { ...verdict, branch, redacted: log.redacted };
}

async function work(
  context: AttemptContext,
  { task, attempt, prompt }: Assignment,
  site: Site,
  log: AttemptLog,
): Promise<Verdict> {
  const { session, settings, signal, noteChild } = context;
  const env = {
    ...session.setting.env,
    PWD: site.cwd,
    YD_TASK: task.id,
    YD_AGENT: attempt.agent,
    YD_CLAIM: task.token ?? "",
    YD_ATTEMPT: String(attempt.number),
    ...variablesFor(session.setting.location),
    YD_WORKSPACE: site.workspace,
  };
  const step = async (command: Command, input = ""): Promise<Exit & { stdout: string; both: string }> => {
    signal.throwIfAborted();
    const exit = await runChild({
      command,
      cwd: site.cwd,
      env,
      input,
      log,
      timeoutMs: settings.timeoutMs,
      signal,
      onSpawn: noteChild,
    });
    noteChild(undefined);
    const output = log.finishStep();
    signal.throwIfAborted();
    return { ...exit, ...output };
  };
  const mustPass = async (what: string, script: string): Promise<void> => {
    const { problem, both } = await step(script);
    if (problem !== null) throw new AttemptFailure(`The ${what} ${problem}.`, both);
  };
  const confirm = (): Promise<void> =>
    session.read(async (reader) => {
      if ((await taskOfAttempt(reader, attempt)) === undefined)
        throw new AttemptFailure("The claim has ended.");
      if ((await requireAttempt(reader, attempt.id)).reported === "failed")
        throw new AttemptFailure("The command failed its task.");
    });

  await site.prepare(mustPass);
  const briefing = settings.brief
    ? `\n${(await (await import("../context/briefing/briefing.js")).brief(session, { task: task.id }, { taskIsKnown: true })).text}\n`
    : "";
  const { code, problem, stdout, both } = await step(settings.command, prompt + briefing);
  if (code === TRY_LATER) return { outcome: "later", summary: both };
  if (problem !== null) throw new AttemptFailure(`The command ${problem}.`, both);
  const position = await site.land(async () => {
    if (settings.check !== undefined) {
      await confirm();
      await mustPass("check", settings.check);
    }
    await confirm();
  });
  return { outcome: "done", summary: stdout || both, position };
}
