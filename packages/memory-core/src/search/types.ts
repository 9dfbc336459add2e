import type { DocumentKind } from "../documents/types.js";
import type { Limited } from "../input/listing.js";
import type { Moment } from "../input/time.js";

export type SearchKind = DocumentKind | "decision" | "task" | "message";

export interface SearchHit {
  kind: SearchKind;
  id: string;
  title: string;
  /** The passage that matches best. */
  snippet: string;
  /** Higher is better. It compares the hits of one search, and no more. */
  score: number;
  /** When it was last changed. */
  at: string;
  /** The decision that replaced this one. */
  supersededBy?: string;
  /** Whose memory it is in, when all projects are searched. */
  project?: string;
}

/** How many records are in the index that is being built. */
export interface IndexProgress {
  done: number;
  total: number;
}

export interface SearchOptions extends Limited {
  /** Every kind by default. */
  kinds?: readonly SearchKind[];
  /** Only what has changed since then. */
  since?: Moment;
  /** Also the other projects in the default location. */
  allProjects?: boolean;
  /** Called only while many records are being indexed. */
  onProgress?: (progress: IndexProgress) => void;
}
