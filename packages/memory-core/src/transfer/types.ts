export interface LeftOut {
  what: "task" | "edge" | "record";
  id: string;
  reason: string;
  file?: string;
  line: number;
}

export type ImportedKind =
  | "tasks"
  | "dependencies"
  | "notes"
  | "decisions"
  | "knowledge"
  | "pitfalls"
  | "modules"
  | "conversations"
  | "dailyNotes"
  | "handoffs"
  | "states"
  | "messages"
  | "otherRecords";

/** Kinds of which there are none are absent. */
export type ImportCounts = Partial<Record<ImportedKind, number>>;

export interface ImportOptions {
  dryRun?: boolean;
  /** Import the rest of a source in which some records cannot be read. */
  skipUnreadable?: boolean;
  /** Called as tasks are stored, for large sources only. */
  onProgress?: (stored: number, total: number) => void;
}

/** Another tool's files, which could be imported. */
export interface FoundSource {
  /** The path to import. */
  id: string;
  format: string;
  /** `user` where the tool keeps one folder for all of a user's projects. */
  scope: "project" | "user";
}

export interface ImportReport {
  source: string;
  format: string;
  added: ImportCounts & { tasks: number; dependencies: number };
  /** Records that changed in the source, and that no one had touched here. */
  changed?: ImportCounts;
  /** Records that were brought in before, and have not changed in the source. */
  alreadyKnown: number;
  /** Records that arrived under another id, as theirs was taken. */
  renamed?: { from: string; to: string }[];
  leftOut: LeftOut[];
  dryRun: boolean;
}
