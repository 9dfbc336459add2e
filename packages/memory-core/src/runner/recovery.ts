import { existsSync, rmSync } from "node:fs";
import { YardmasterError } from "../errors.js";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import type { Transaction } from "../store/transaction.js";
import { selectTasks } from "../tasks/lookup.js";
import { endAttempt, putBack } from "./ledger.js";
import { RunFolder } from "./run-folder.js";
import { clearScratch, type Scratch } from "./worktrees/scratch.js";

/**
 * Clears up after runs on this machine that were killed: ends their children, keeps their unmerged work on
 * branches, and puts their tasks back. Returns those tasks.
 */
export async function recoverDeadRuns(session: Session, ownId: string): Promise<string[]> {
  const recovered: string[] = [];
  for (const run of RunFolder.all(session.setting.location.folder)) {
    if (run.id === ownId) continue;
    try {
      const lock = { file: run.lockFile, what: "a run", patienceMs: 0 };
      recovered.push(...(await withFileLock(lock, () => recover(session, run))));
      rmSync(run.lockFile, { force: true });
    } catch (error) {
      // A run that holds its lock is alive.
      if (!(error instanceof YardmasterError && error.code === "STORE_BUSY")) throw error;
    }
  }
  return recovered;
}

async function recover(session: Session, run: RunFolder): Promise<string[]> {
  if (!existsSync(run.path)) return [];
  await run.endChildren();
  const scratch = run.read<Scratch>("scratch");
  const branches =
    scratch === undefined ? new Map<string, string>() : await clearScratch(scratch, session.setting.env);
  const tasks = await session.write((tx) => abandonRun(tx, run.id, "The runner was killed.", branches));
  run.remove();
  return tasks;
}

/** Ends a run's open attempts and releases its claims. Returns the tasks that it held. */
export async function abandonRun(
  tx: Transaction,
  run: string,
  cause: string,
  branches: ReadonlyMap<string, string>,
): Promise<string[]> {
  const attempts = tx.db.selectFrom("attempts").select("id").where("run", "=", run);
  const held = tx.db.selectFrom("tasks").where("status", "=", "claimed").where("attempt", "in", attempts);
  const ids = (await selectTasks(held)).map(({ id }) => id);
  for (const { id } of await attempts.where("outcome", "is", null).execute()) {
    await endAttempt(tx, id, { outcome: "interrupted", cause, branch: branches.get(id) }, false);
  }
  // These were waiting for a retry.
  for (const task of await selectTasks(held)) await putBack(tx, task);
  return ids;
}
