/** Takes the next piece of an export. The view stays open meanwhile, so it must not call the same memory. */
export type ExportSink = (text: string) => unknown;

export interface ExportReport {
  /** Null where it went to a function. */
  file: string | null;
  records: number;
  journalEntries: number;
}
