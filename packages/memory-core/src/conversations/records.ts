import type { TranscriptDigest } from "@yardmaster/formats/transcripts";
import type { DocumentRecord } from "../documents/records.js";
import type { NewPitfall } from "../knowledge/types.js";
import type { GivenDecision } from "./types.js";

/** What is kept of a transcript. */
export type Captured = Omit<TranscriptDigest, "skipped" | "context" | "cwd"> & { file: string };

/** What the caller said in its own words. */
export interface Said {
  summary: string;
  decisions: Required<GivenDecision>[];
  pitfalls: NewPitfall[];
  nextSteps: string[];
  finished: string[];
  files: string[];
}

export const NOTHING_SAID: Said = {
  summary: "",
  decisions: [],
  pitfalls: [],
  nextSteps: [],
  finished: [],
  files: [],
};

/** All that a conversation's text is generated from. */
export type Sources = {
  /** A digest by which the conversation is looked up. */
  key: string;
  /** The local date on which it began. */
  day: string;
  captured: Captured | null;
  said: Said;
};

/** A conversation that was written by hand has none. */
export function sourcesOf({ details }: Pick<DocumentRecord, "details">): Sources | undefined {
  return "key" in details ? (details as Sources) : undefined;
}

/** A copy is the same transcript. A subagent's, which shares its parent's id, is not. */
export function isSameTranscript(one: Captured, other: Captured): boolean {
  if (one.platform !== other.platform || one.sessionId !== other.sessionId) return false;
  return one.file === other.file || (one.sessionId !== null && one.startedAt === other.startedAt);
}
