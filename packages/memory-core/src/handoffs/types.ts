export interface NewHandoff {
  /** The end of the file's name. By default it is made from the title, or is `handoff`. */
  slug?: string | undefined;
  title?: string | undefined;
  /** The handoff before this one; the latest by default. */
  continuesFrom?: string | undefined;
  /** Handoffs that this one replaces, which briefings then leave out. */
  supersedes?: readonly string[] | undefined;
  /** With a summary, given here or found in the caller's conversation, no placeholders are written. */
  summary?: string | undefined;
  nextSteps?: readonly string[] | undefined;
  /** What the next agent must know. */
  context?: string | undefined;
}

export interface Handoff {
  /** The file's name without `.md`, and with a number where another handoff has that name. */
  id: string;
  /** Its path: in this workspace if it has been here, else where it was written. The file may be gone. */
  file: string;
  title: string;
  author: string | null;
  createdAt: string;
  branch: string | null;
  summary: string;
  nextSteps: string[];
  /** By the placeholders that are left: none, up to three, or more. */
  status: "Complete" | "In Progress" | "Needs Work";
  /** A file name. */
  continuesFrom: string | null;
  supersededBy: string | null;
}

export interface HandoffValidation extends Handoff {
  /** From 0 to 100. */
  score: number;
  rating: "Excellent" | "Good" | "Fair" | "Poor";
  /** Whether it scores 70 or more and holds no secret. */
  passed: boolean;
  secrets: number;
  deductions: { points: number; reason: string }[];
}

export type Freshness = "FRESH" | "SLIGHTLY_STALE" | "STALE" | "VERY_STALE";

/** How far the workspace has moved on since a handoff. */
export interface Staleness {
  freshness: Freshness;
  /** Whether it is `STALE` or `VERY_STALE`. */
  stale: boolean;
  points: number;
  reasons: string[];
  currentBranch: string | null;
  /** Newest first, and at most 200. Null where there is no git history to compare with. */
  commitsSince: string[] | null;
  /** The files that those commits changed. */
  changedFiles: string[];
  /** The paths in its tables that do not exist. */
  missingFiles: string[];
}

export interface HandoffCheck extends Handoff, Staleness {}

export interface HandoffResumption extends HandoffCheck {
  text: string;
  /** The handoffs that it continues from, nearest first. */
  chain: Handoff[];
  /** The file name at which the chain breaks off, if it names one that cannot be found. */
  missingLink: string | null;
  uncommittedFiles: string[];
  /** What was checked for the reader; `ok` is false where they should look. */
  checklist: { ok: boolean; text: string }[];
}
