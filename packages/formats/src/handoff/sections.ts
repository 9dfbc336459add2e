/** The headings of session-handoff's layout. */
export const SECTIONS = {
  metadata: "Session Metadata",
  commits: "Recent Commits",
  chain: "Handoff Chain",
  summary: "Current State Summary",
  understanding: "Codebase Understanding",
  architecture: "Architecture Overview",
  criticalFiles: "Critical Files",
  patterns: "Key Patterns Discovered",
  completed: "Work Completed",
  finished: "Tasks Finished",
  filesModified: "Files Modified",
  decisions: "Decisions Made",
  pending: "Pending Work",
  nextSteps: "Immediate Next Steps",
  blockers: "Blockers/Open Questions",
  deferred: "Deferred Items",
  resuming: "Context for Resuming Agent",
  context: "Important Context",
  assumptions: "Assumptions Made",
  gotchas: "Potential Gotchas",
  environment: "Environment State",
  tools: "Tools/Services Used",
  processes: "Active Processes",
  variables: "Environment Variables",
  resources: "Related Resources",
} as const;

export type SectionName = keyof typeof SECTIONS;

export interface Outline {
  title: string | undefined;
  /** What comes before the first section. */
  preamble: string;
  sections: Partial<Record<SectionName, string>>;
}

const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const TITLE_PREFIX = /^[^\p{L}]*handoff\s*[:：]\s*/iu;

/** Only a heading's letters count, so numbers, emoji, emphasis and case do not. */
function lettersOf(heading: string): string {
  return heading.toLowerCase().replace(/[^a-z]/g, "");
}

/** The fence that is open after `line`, given the one that was open before it. */
function fenceAfter(line: string, open: string | undefined): string | undefined {
  const fence = FENCE.exec(line)?.[1];
  if (open === undefined) return fence;
  return fence?.startsWith(open) ? undefined : open;
}

/** Finds the sections at any heading level. Where one is written twice, the first with text counts. */
export function outlineOf(lines: readonly string[]): Outline {
  const known = Object.entries(SECTIONS).map(
    ([name, text]) => [name as SectionName, lettersOf(text)] as const,
  );
  const first = { name: undefined as SectionName | undefined, level: 0, lines: [] as string[] };
  const parts = [first];
  let part = first;
  let title: string | undefined;
  let fence: string | undefined;
  for (const line of lines) {
    const [, marks = "", heading = ""] = (fence === undefined && HEADING.exec(line)) || [];
    fence = fenceAfter(line, fence);
    const letters = TITLE_PREFIX.test(heading) ? "" : lettersOf(heading);
    const name = known.find(([, start]) => letters.startsWith(start))?.[0];
    if (marks !== "" && name === undefined && part === first) {
      title ??= heading.replace(TITLE_PREFIX, "").trim();
    } else if (marks !== "" && (name !== undefined || marks.length <= part.level)) {
      part = { name, level: marks.length, lines: [] };
      parts.push(part);
    } else part.lines.push(line);
  }
  const sections: Outline["sections"] = {};
  for (const { name, lines: body } of parts)
    if (name !== undefined) sections[name] ||= body.join("\n").trim();
  return { title, preamble: first.lines.join("\n").trim(), sections };
}

/** Makes free text safe to put in a section: it starts no other, and leaves no code block open. */
export function asProse(text: string): string {
  let fence: string | undefined;
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => {
      const safe = fence === undefined && HEADING.test(line) ? `\\${line.trimStart()}` : line;
      fence = fenceAfter(line, fence);
      return safe;
    });
  return [...lines, ...(fence === undefined ? [] : [fence])].join("\n");
}
