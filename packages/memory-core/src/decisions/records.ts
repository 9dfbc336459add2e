import type { RecordKind } from "../store/record-kind.js";

/** Never changed once logged: a later decision supersedes it. */
export interface DecisionRecord {
  id: string;
  ordinal: number;
  createdAt: number;
  agent: string;
  topic: string;
  task: string | null;
  supersedes: string | null;
  tags: string[];
  decision: string;
  alternatives: string[];
  reasoning: string;
}

export const DECISION: RecordKind<DecisionRecord> = {
  name: "decision",
  table: "decisions",
  key: ["id"],
  texts: ["decision", "reasoning", "alternatives"],
  json: ["tags", "alternatives"],
};
