export interface SyncOptions {
  /** `yardmaster.jsonl` at the top of the workspace by default. */
  file?: string | undefined;
  dryRun?: boolean | undefined;
}

export interface SyncReport {
  file: string;
  /** How many records the file changed in this memory. */
  received: number;
  /** How many records this memory changed in the file. */
  sent: number;
  /** The files that were rewritten, and so should be committed. */
  written: string[];
  /** What could not simply be merged, and how it was settled. */
  settled: { id: string; reason: string }[];
  dryRun: boolean;
}
