import type { LeftOut, TaskRecord } from "./records.js";

/** Where in the source a record is. Times in these records are milliseconds since 1970. */
export interface Origin {
  file: string;
  line: number;
}

export interface BundledTask extends TaskRecord {
  file?: string;
  /** The id that an earlier state of the source would have given it. */
  formerId?: string;
}

export interface NoteRecord extends Origin {
  task: string;
  text: string;
  agent?: string;
  createdAt?: number;
}

export interface DecisionRecord extends Origin {
  topic: string;
  decision: string;
  reasoning: string;
  alternatives?: string[];
  tags?: string[];
  agent?: string;
  createdAt?: number;
}

/** A named text. For a pitfall, `description` is the problem and `body` the solution. */
export interface DocumentRecord extends Origin {
  kind: "knowledge" | "pitfall" | "module" | "conversation" | "daily" | "handoff";
  /** Stays the same each time that the source is read. A daily note's is its date. */
  name: string;
  /** Where a tool copies its records from file to file, the project that they all belong to. */
  project?: string;
  body: string;
  description?: string;
  type?: string;
  tags?: string[];
  module?: string;
  pinned?: boolean;
  /** A time, or `never`. */
  expiresAt?: number | "never";
  updatedAt?: number;
}

export interface StateRecord extends Origin {
  agent: string;
  content: string;
  updatedAt?: number;
}

/** A record that could not be read. Unless the user asks to skip these, nothing is imported. */
export interface Unreadable extends Origin {
  reason: string;
}

/** All that one source holds. */
export interface Bundle {
  /** The tool's name, such as `Task Master`. */
  format: string;
  tasks: BundledTask[];
  notes: NoteRecord[];
  decisions: DecisionRecord[];
  documents: DocumentRecord[];
  states: StateRecord[];
  leftOut: (LeftOut & { file?: string })[];
  unreadable: Unreadable[];
}

/** One tool's files. */
export interface Source {
  format: string;
  /** Whether this file or folder is the tool's, judged cheaply. */
  recognises(path: string): boolean;
  read(path: string): Promise<Bundle>;
}

export function emptyBundle(format: string): Bundle {
  return {
    format,
    tasks: [],
    notes: [],
    decisions: [],
    documents: [],
    states: [],
    leftOut: [],
    unreadable: [],
  };
}
