import type { Limited, Listing } from "../input/listing.js";
import type { Duration } from "../input/time.js";
import type { Reservation } from "../reservations/types.js";

export interface StateSummary {
  /** The agent's name. */
  id: string;
  version: number;
  bytes: number;
  updatedAt: string;
  updatedBy: string;
  archived: boolean;
}

/** What an agent has shared of its state. */
export interface SharedState extends StateSummary {
  content: string;
}

export interface NewMessage {
  /** An agent's name, a worktree's folder name, or `all`. */
  to: string;
  text: string;
  /** The id of the message that it answers. */
  replyTo?: string;
  /** Joins a thread, or starts one under this name. */
  thread?: string;
}

export interface Message {
  id: string;
  from: string;
  to: string;
  text: string;
  thread: string;
  replyTo: string | null;
  createdAt: string;
  acknowledgedBy: string[];
}

export interface SentMessage extends Message {
  /** False if no agent or worktree of that name has been seen. The message is kept for it all the same. */
  recipientKnown: boolean;
  /** Known names that are spelt nearly so. */
  similarNames: string[];
}

export interface InboxOptions extends Limited {
  /** Takes in acknowledged messages. */
  all?: boolean;
  /** The caller's own messages instead. */
  sent?: boolean;
  /** Every message of this thread instead. */
  thread?: string;
  /** Waits until there is an unread message, in `thread` if that is given. */
  wait?: boolean;
  /** Waits, but no longer than this. */
  timeout?: Duration;
  signal?: AbortSignal;
}

export interface ActiveAgent {
  /** Its name. */
  id: string;
  workspace: string | null;
  lastSeenAt: string | null;
  claims: { id: string; title: string; leaseExpiresAt: string }[];
  files: Reservation[];
  /** How many messages to it by name are not acknowledged. */
  unread: number;
}

/** One change, as the journal has it. */
export interface FeedItem {
  /** Its place in the journal. */
  id: string;
  at: string;
  agent: string;
  kind: string;
  record: string;
  action: string;
  summary: string;
}

export interface FeedOptions extends Limited {
  /** Starts after this item's id, not where the caller last looked. */
  after?: number;
  /** Leaves the caller's place where it is. */
  peek?: boolean;
}

export type Feed = Listing<FeedItem>;
