import { YardmasterError } from "../errors.js";
import { hasCommit, readHead } from "../git/head.js";
import type { Setting } from "../session.js";
import type { Reader } from "../store/engine.js";
import { lineOf } from "./lookup.js";
import type { TaskRecord } from "./records.js";
import type { DependencyCommit } from "./types.js";

/** Each commit takes a git process to check, so only the latest few are. */
export const MOST_CHECKED = 20;

export interface FinishedAt extends DependencyCommit {
  finishedIn: string | null;
}

/** The commits at which a task's own and inherited dependencies were finished, latest first. */
export async function dependencyCommits(
  { db }: Reader,
  task: Pick<TaskRecord, "id" | "parent">,
  most = Number.MAX_SAFE_INTEGER,
): Promise<FinishedAt[]> {
  return db
    .selectFrom("dependencies")
    .innerJoin("tasks", "tasks.id", "dependencies.dependsOn")
    .select(["id", "commit", "branch", "finishedIn"])
    .where("task", "in", lineOf(task))
    .where("commit", "is not", null)
    .orderBy("finishedAt", "desc")
    .limit(most)
    .$narrowType<{ commit: string }>()
    .execute();
}

/** Those that the caller's worktree lacks. Work done on this branch here is taken as present: it may have been amended. */
export async function missingCommits(
  { workspace, env }: Setting,
  workspaceId: string,
  finished: readonly FinishedAt[],
): Promise<DependencyCommit[]> {
  if (finished.length === 0) return [];
  const head = await readHead(workspace.path, env);
  const present = new Map<string | null, boolean>([[head.commit, true]]);
  const missing: DependencyCommit[] = [];
  for (const { id, commit, branch, finishedIn } of finished) {
    if (head.commit === null || (finishedIn === workspaceId && branch !== null && branch === head.branch))
      continue;
    if (!present.has(commit))
      present.set(commit, await hasCommit(workspace.path, env, commit).catch(assumePresent));
    if (!present.get(commit)) missing.push({ id, commit, branch });
  }
  return missing;
}

/** The claim is granted by now, so a git that will not run must not make it look refused. */
function assumePresent(error: unknown): true {
  if (error instanceof YardmasterError && error.code === "GIT_FAILED") return true;
  throw error;
}
