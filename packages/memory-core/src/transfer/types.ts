export interface LeftOut {
  what: "task" | "edge" | "record";
  id: string;
  reason: string;
  line: number;
}

export interface ImportReport {
  source: string;
  format: string;
  added: { tasks: number; dependencies: number };
  /** Tasks that this memory has, or once had. They are left as they are. */
  alreadyKnown: number;
  leftOut: LeftOut[];
  dryRun: boolean;
}
