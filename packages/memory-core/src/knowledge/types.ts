import type { Limited } from "../input/listing.js";

export type KnowledgeType = "project" | "feedback" | "user" | "reference";

export interface KnowledgeEntry {
  /** The topic. */
  id: string;
  body: string;
  type: KnowledgeType;
  description: string;
  tags: string[];
  module: string | null;
  pinned: boolean;
  version: number;
  createdAt: string;
  updatedAt: string;
  updatedBy: string;
  /** Null if it never does. */
  expiresAt: string | null;
  /** Whether it has expired, which only marks it. */
  stale: boolean;
  /** Text that upkeep moved out of the body. */
  archive: string;
  /** Its Markdown file. */
  file: string | null;
}

export interface SavedEntry extends KnowledgeEntry {
  /** Other topics that are spelt nearly so, if this one is new. They are never merged unasked. */
  similarTopics: string[];
}

export interface SetOptions {
  /** `project` for a new entry. A `user` entry is seen from every project in the default location. */
  type?: KnowledgeType;
  description?: string;
  tags?: readonly string[];
  module?: string;
  pinned?: boolean;
  /** Replaces the text in place of adding to it, and leaves a dated line that gives `reason`. */
  replace?: boolean;
  reason?: string;
  /** Refuses the change unless the entry is still at this version; 0 for one that must not exist yet. */
  ifVersion?: number;
}

export interface KnowledgeFilter extends Limited {
  type?: KnowledgeType;
  tag?: string;
  module?: string;
  pinned?: boolean;
  stale?: boolean;
  /** The forgotten entries instead. */
  forgotten?: boolean;
}

export interface KnowledgeVersion {
  /** The topic. */
  id: string;
  version: number;
  at: string;
  agent: string;
  action: string;
  body: string;
}

export interface Forgotten {
  id: string;
  purged: boolean;
  /** After a purge, where the text may still be. */
  unreached: string[];
}

export interface NewPitfall {
  problem: string;
  solution: string;
  tags?: readonly string[];
  module?: string;
}

export interface Pitfall {
  id: string;
  problem: string;
  solution: string;
  tags: string[];
  module: string | null;
  agent: string;
  createdAt: string;
}

export interface PitfallFilter extends Limited {
  tag?: string;
  module?: string;
}
