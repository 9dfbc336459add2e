import type { Frame } from "@yardmaster/formats/memory";
import type { RecordKind } from "../store/record-kind.js";

import type { DocumentKind } from "./types.js";

export type { DocumentKind };
export const DOCUMENT_KINDS = [
  "knowledge",
  "pitfall",
  "conversation",
  "daily",
  "module",
  "handoff",
] as const satisfies DocumentKind[];

/** What a person can change by editing the file. */
export interface DocumentContent {
  type: string | null;
  description: string;
  tags: string[];
  module: string | null;
  pinned: number;
  /** Null where it follows from the type. */
  expiresAt: number | null;
  updatedAt: number;
  body: string;
}

/** A row is never removed, so versions only count up. */
export interface DocumentRecord extends DocumentContent {
  kind: DocumentKind;
  name: string;
  version: number;
  /** `archived` and `forgotten` ones have no file; only the first are still found by search. */
  state: "active" | "archived" | "forgotten";
  /** Set by a purge, and kept: nothing from before that time may come back. */
  purgedAt: number | null;
  createdAt: number;
  updatedBy: string;
  /** The path that a person gave its file, within the memory folder. */
  file: string | null;
  /** A person's front matter and spacing, kept for when the file is written again. */
  frame: Frame | null;
  /** 1 while `frame` and `body` are exactly what they saved. */
  verbatim: number;
  /** What only this kind of document has. */
  details: Record<string, unknown>;
  /** Text that upkeep moved out of the body. Search still finds it. */
  archive: string;
}

export function recordKindOf(kind: DocumentKind): RecordKind<DocumentRecord> {
  return {
    name: kind,
    table: "documents",
    key: ["kind", "name"],
    idOf: ({ name }) => name,
    isPersonal: ({ type }) => type === "user",
    texts: ["description", "body", "archive", "frame", "details"],
    growing: ["body", "archive"],
    json: ["tags", "frame", "details"],
  };
}
