import { rmSync } from "node:fs";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import { randomWord } from "../store/ids.js";
import { tasksIn } from "../tasks/lookup.js";
import type { Written } from "../written.js";
import { Dispatcher } from "./dispatcher.js";
import { abandonRun, recoverDeadRuns } from "./recovery.js";
import { troubleIn } from "./report.js";
import { RunFolder } from "./run-folder.js";
import { checkRunOptions } from "./settings.js";
import { sharedCheckout } from "./site.js";
import type { RunOptions, RunReport } from "./types.js";
import { Worktrees } from "./worktrees/worktrees.js";

/** Claims ready tasks and runs a command for each, until no work under way can free another. */
export async function runTasks(session: Session, options: RunOptions): Promise<Written<RunReport>> {
  const settings = checkRunOptions(session.setting, options);
  await session.read((reader) => tasksIn(reader, settings));
  const folder = new RunFolder(session.setting.location.folder, `run-${randomWord(6)}`);

  return withFileLock({ file: folder.lockFile, what: "the run" }, async () => {
    folder.create();
    for (const task of await recoverDeadRuns(session, folder.id))
      settings.onEvent?.({ type: "recovered", task });
    const worktrees =
      settings.worktrees && (await Worktrees.open(session.setting, settings.worktrees, folder));
    const sites = worktrees ?? sharedCheckout(session.setting);
    // Work in worktrees is not the user's checkout's, so a restore there neither waits for it nor reverses it.
    const working = worktrees ? session.from(worktrees.identity) : session;
    const dispatcher = new Dispatcher(working, settings, sites, folder);
    try {
      await dispatcher.run();
    } finally {
      await sites.close();
      await working.write((tx) => abandonRun(tx, folder.id, "The run ended.", new Map()));
      folder.remove();
    }

    const { done, inReview, givenUp, stopped, redacted } = dispatcher.tally;
    const trouble = await session.read((reader) => troubleIn(reader, settings, givenUp));
    const succeeded = stopped === null && Object.values(trouble).every((tasks) => tasks.length === 0);
    return {
      done,
      inReview,
      ...trouble,
      stopped,
      branch: worktrees?.branch ?? null,
      succeeded,
      ...(redacted > 0 && { redacted }),
    };
  }).finally(() => rmSync(folder.lockFile, { force: true }));
}
