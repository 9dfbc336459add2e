import type { Caller, Environment } from "../project/types.js";
import { isHolder, tokenFor } from "../tasks/holder.js";
import { hasLiveClaim } from "../tasks/readiness.js";
import type { TaskRecord } from "../tasks/records.js";

/** Who is restoring, and from where. */
export interface Actor {
  caller: Caller;
  /** The workspace's id. */
  workspace: string;
  /** May carry a claim's token. */
  env: Environment;
}

export function isHeldByOther(task: TaskRecord, { caller, env }: Actor, now: number): boolean {
  return hasLiveClaim(task, now) && !isHolder(task, caller, tokenFor(task.id, {}, env));
}
