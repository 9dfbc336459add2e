import type { RecordKind } from "../store/record-kind.js";

/** The address of every agent. */
export const EVERYONE = "all";

export interface StateRecord {
  agent: string;
  version: number;
  archived: number;
  updatedAt: number;
  updatedBy: string;
  bytes: number;
  content: string;
}

export const STATE: RecordKind<StateRecord> = {
  name: "state",
  table: "states",
  key: ["agent"],
  texts: ["content"],
  derived: ["bytes"],
  derive: ({ content }) => ({ bytes: Buffer.byteLength(content) }),
};

export interface MessageRecord {
  id: string;
  ordinal: number;
  createdAt: number;
  sender: string;
  recipient: string;
  thread: string;
  replyTo: string | null;
  /** 1 until the agent that it names acknowledges it. One to a worktree or everyone stays so until it is archived, and goes by each agent's receipt. */
  pending: number;
  text: string;
}

export const MESSAGE: RecordKind<MessageRecord> = {
  name: "message",
  table: "messages",
  key: ["id"],
  texts: ["text"],
};

export interface ReceiptRecord {
  message: string;
  agent: string;
}

export const RECEIPT: RecordKind<ReceiptRecord> = {
  name: "receipt",
  table: "receipts",
  key: ["message", "agent"],
};
