import type { RecordKind } from "../store/record-kind.js";
import type { AttemptOutcome } from "./types.js";

/** One run of the command for one task. Its output is a file on the machine that ran it. */
export interface AttemptRecord {
  id: string;
  task: string;
  number: number;
  run: string;
  agent: string;
  startedAt: number;
  endedAt: number | null;
  /** What the command said of its own task, by `done` or `fail`. The runner has the last word. */
  reported: "done" | "review" | "failed" | null;
  outcome: AttemptOutcome | null;
  branch: string | null;
  cause: string | null;
  /** The result or reason that came with `reported`; else, once it has ended, the end of its output. */
  summary: string | null;
}

export const ATTEMPT: RecordKind<AttemptRecord> = {
  name: "attempt",
  table: "attempts",
  key: ["id"],
  texts: ["cause", "summary"],
};
