/** The sections of a conversation's file, in order. */
export const HEADINGS = {
  summary: "Summary",
  topics: "Topics",
  decisions: "Decisions",
  finished: "Finished",
  pending: "Pending",
  filesModified: "Files changed",
  findings: "Findings",
  errors: "Errors",
  openQuestions: "Open questions",
  earlier: "Before compaction",
  counts: "Counts",
} as const;

export type SectionName = keyof typeof HEADINGS;
