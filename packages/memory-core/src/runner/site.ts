import { type Position, readHead } from "../git/head.js";
import type { Setting } from "../session.js";
import type { FinishedAt } from "../tasks/commits.js";
import type { Assignment } from "./ledger.js";

/** Ends an attempt as failed. Anything else that is thrown ends the run. */
export class AttemptFailure extends Error {
  constructor(
    cause: string,
    readonly summary = "",
  ) {
    super(cause);
  }
}

/** Where one attempt runs. */
export interface Site {
  cwd: string;
  workspace: string;
  /** @param run runs a shell command here, and throws if it fails */
  prepare(run: (what: string, script: string) => Promise<void>): Promise<void>;
  /** Makes the work count, if `check` passes on it. */
  land(check: () => Promise<void>): Promise<Position>;
  /** Clears the site away. Returns the branch that keeps work which did not land. */
  leave(options: { keepEvenIfEmpty: boolean }): Promise<string | null>;
}

export interface Sites {
  /** @param commits reads the commits at which the task's dependencies were finished */
  open(assignment: Assignment, commits: () => Promise<FinishedAt[]>): Promise<Site>;
  close(): Promise<void>;
}

/** Every attempt runs in the caller's own checkout. */
export function sharedCheckout({ cwd, workspace, env }: Setting): Sites {
  const site: Site = {
    cwd,
    workspace: workspace.path,
    prepare: async () => {},
    land: (check) => check().then(() => readHead(workspace.path, env)),
    leave: async () => null,
  };
  return { open: async () => site, close: async () => {} };
}
