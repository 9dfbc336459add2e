import type { SavedCheckpoint } from "../checkpoints/types.js";
import type { SavedConversation, SaveOptions } from "../conversations/types.js";
import type { Handoff } from "../handoffs/types.js";
import type { MemoryLocation } from "../project/types.js";

export interface BriefingOptions {
  /** In tokens; 2,000 by default. */
  budget?: number;
  /** Chooses what bears on this task. */
  task?: string;
  /** Chooses what bears on this module, which becomes the caller's current one. */
  module?: string;
  /** The most recent conversations to tell of; 5 by default. */
  conversations?: number;
  /** Adds every knowledge entry and decision, for as far as a far larger budget goes. */
  full?: boolean;
}

export interface Omission {
  section: string;
  count: number;
  /** The command that shows them. */
  more: string;
}

export interface Briefing {
  /** The project's name. */
  id: string;
  /** Markdown. */
  text: string;
  /** An estimate that errs on the high side. */
  tokens: number;
  omitted: Omission[];
}

export interface Overview {
  /** The project's name. */
  id: string;
  folder: string;
  caller: string;
  module: string | null;
  claims: string[];
  unread: number;
  tasks: { total: number; done: number; ready: number; claimed: number; failed: number };
  knowledge: number;
  decisions: number;
  lastConversationAt: string | null;
}

/** What `wrap` left in a workspace, or `resume` took over there. */
export interface Belongings {
  claims: string[];
  reservations: string[];
  messages: number;
}

export type WrapOptions = SaveOptions;

export interface Wrap {
  /** Null if there was no transcript to read and nothing was said. */
  conversation: SavedConversation | null;
  checkpoint: SavedCheckpoint | null;
  handoff: Handoff | null;
  parked: Belongings;
  /** What each step did, or why it could not, in order. */
  steps: { step: string; outcome: string; failed: boolean }[];
}

export interface Resumption extends Briefing {
  adopted: Belongings & { tokens: Record<string, string> };
  /** The id of the latest handoff here, of which `text` holds as much as the budget allows. */
  handoff: string | null;
}

export interface Module {
  /** Its name. */
  id: string;
  summary: string;
  status: string;
  todos: string[];
  techStack: string[];
  updatedAt: string;
  /** Whether it is the caller's current module. */
  current: boolean;
}

export interface ModuleChanges {
  summary?: string;
  status?: string;
  addTodos?: readonly string[];
  removeTodos?: readonly string[];
  techStack?: readonly string[];
}

export interface ProjectSummary {
  /** What `--project` takes. */
  id: string;
  name: string;
  root: string | null;
  folder: string;
  lastActivityAt: string | null;
  nextStep: string | null;
  current: boolean;
  /** Why its store could not be read. */
  problem?: string;
}

export interface SyncedFile {
  /** The file's path. */
  id: string;
  lines: number;
  changed: boolean;
}

export interface Whereabouts extends MemoryLocation {
  workspace: string;
  /** Where it was before `local` moved it. */
  movedFrom: string | null;
}

export interface ProgressNote {
  /** The caller's current module by default. */
  module?: string;
  moduleChanges?: ModuleChanges;
  summary?: string;
  nextSteps?: readonly string[];
  files?: readonly string[];
  decision?: { decision: string; reasoning: string };
  pitfall?: { problem: string; solution: string; tags?: readonly string[] };
}

/** The id of each thing that was saved. */
export type SavedProgress = Record<"module" | "decision" | "pitfall" | "conversation", string | null>;

/** One record, or every conversation, pitfall and module. */
export type Discardable = "all" | { kind: "conversation" | "pitfall" | "module"; id: string };

export interface Discarded {
  kind: string;
  id: string;
}
