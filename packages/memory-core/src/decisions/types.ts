import type { Limited } from "../input/listing.js";
import type { Moment } from "../input/time.js";

export interface NewDecision {
  topic: string;
  decision: string;
  reasoning: string;
  /** The options that were turned down. */
  alternatives?: readonly string[];
  tags?: readonly string[];
  /** The id of the task that it was made for. */
  task?: string;
  /** The id of the decision that it replaces. */
  supersedes?: string;
}

export interface Decision {
  id: string;
  topic: string;
  decision: string;
  reasoning: string;
  alternatives: string[];
  tags: string[];
  task: string | null;
  supersedes: string | null;
  supersededBy: string | null;
  agent: string;
  createdAt: string;
}

export interface DecisionChain extends Decision {
  /** Every decision that this one replaced or was replaced by, and itself, oldest first. */
  chain: Decision[];
}

export interface DecisionFilter extends Limited {
  ids?: readonly string[];
  topic?: string;
  tag?: string;
  task?: string;
  since?: Moment;
  /** Leaves out superseded decisions. */
  inForce?: boolean;
}

/** A decision as an architecture decision record. */
export interface DecisionDocument {
  id: string;
  fileName: string;
  markdown: string;
}
