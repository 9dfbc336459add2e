import { asProse, SECTIONS, type SectionName } from "@yardmaster/formats/handoff";
import { oneLine } from "../input/text.js";
import { type Facts, MOST_ROWS } from "./facts.js";
import { brief, bullets, leftOut, linesOf, numbered, paragraphs, table } from "./markdown.js";
import type { Handoff, NewHandoff } from "./types.js";

/** What a handoff says of itself. Handoffs are given by file name. */
export interface Heading {
  title: string;
  created: string;
  project: string;
  author: string;
  previous: (Pick<Handoff, "title"> & { fileName: string }) | undefined;
  supersedes: string[];
}

const LAYOUT: readonly (readonly SectionName[])[] = [
  ["metadata", "commits"],
  ["chain"],
  ["summary"],
  ["understanding", "architecture", "criticalFiles", "patterns"],
  ["completed", "finished", "filesModified", "decisions"],
  ["pending", "nextSteps", "blockers", "deferred"],
  ["resuming", "context", "assumptions", "gotchas"],
  ["environment", "tools", "processes", "variables"],
  ["resources"],
];

/** What only the author can say, asked for where nothing is known. */
const QUESTIONS: Partial<Record<SectionName, string>> = {
  architecture: "how the parts that you worked on fit together",
  criticalFiles: "the files to read first, and why",
  decisions: "what you chose, what else you considered, and why",
  assumptions: "what you took to be true without checking",
  gotchas: "what could trip up the next agent",
};

/** A handoff in session-handoff's layout. Without a summary it is a draft, with placeholders for its author. */
export function renderHandoff(heading: Heading, given: NewHandoff, facts: Facts): string {
  const summary = asProse(given.summary ?? "") || asProse(facts.conversation?.summary ?? "");
  const ask = (question: string | undefined): string => (summary || !question ? "" : `[TODO: ${question}]`);
  const bodies: Bodies = {
    ...about(heading, facts),
    ...workDone(facts),
    ...workLeft(given, facts, ask),
    summary: paragraphs(summary || ask("what you were doing, and where you stopped"), stateOf(facts)),
    context: paragraphs(
      asProse(given.context ?? "") || ask("what the next agent must know before starting"),
      bullets(linesOf(facts.claims, "agent-tasks status", claimLine)),
      "`agent-context resume` adopts the work that was parked here, and gives the project's rules.",
    ),
  };
  const sections = LAYOUT.flatMap((group) =>
    group.map((name, index) => {
      const isGroup = index === 0 && group.length > 1;
      const body = bodies[name] || (isGroup ? "" : ask(QUESTIONS[name]) || "None recorded.");
      return paragraphs(
        `${index === 0 ? "##" : "###"} ${SECTIONS[name]}${name === "commits" ? " (for context)" : ""}`,
        body,
      );
    }),
  );
  return `${paragraphs(`# Handoff: ${oneLine(heading.title)}`, ...sections)}\n`;
}

type Bodies = Partial<Record<SectionName, string>>;

function about(
  { created, project, author, previous, supersedes }: Heading,
  { branch, commit, commits }: Facts,
): Bodies {
  const link = previous && `[${previous.fileName}](./${previous.fileName.replaceAll(" ", "%20")})`;
  return {
    metadata: bullets([
      `Created: ${created}`,
      `Project: ${project}`,
      `Branch: ${branch ?? "(none)"}`,
      ...(commit === null ? [] : [`Commit: ${commit}`]),
      `Author: ${author}`,
    ]),
    commits: bullets(commits.map(brief)),
    chain: [
      `- **Continues from**: ${link ?? "None"}`,
      ...(previous ? [`  - Previous title: ${brief(previous.title)}`] : []),
      `- **Supersedes**: ${supersedes.join(", ") || "None"}`,
    ].join("\n"),
  };
}

function stateOf({ finished, claims, ready, changes }: Facts): string {
  return `Tasks: ${finished.total} finished, ${claims.total} in progress, ${ready.total} ready. Files changed: ${changes.length}.`;
}

function taskLine({ id, title, result }: { id: string; title: string; result: string | null }): string {
  return `${id}: ${brief(title)}${result ? ` (${brief(result)})` : ""}`;
}

function claimLine({ id, title, holder, notes }: Facts["claims"]["items"][number]): string {
  return [
    `${id} (${brief(title)}) is claimed by ${holder}.`,
    ...notes.map((note) => `Note: ${brief(note)}`),
  ].join(" ");
}

function workDone({ finished, conversation, changes, claims, decisions, pitfalls }: Facts): Bodies {
  const files = { items: changes.slice(0, MOST_ROWS), total: changes.length };
  const edited = new Set(conversation?.filesModified);
  const reserved = claims.items.flatMap(({ id, title, files }) =>
    files.map((glob) => `${glob}, for ${id}: ${brief(title)}`),
  );
  return {
    criticalFiles: bullets(reserved.slice(0, MOST_ROWS)),
    finished: bullets(
      [
        ...linesOf(finished, "agent-tasks list --all", taskLine),
        ...(conversation?.finished ?? []).map(brief),
      ],
      "- [x]",
    ),
    filesModified: paragraphs(
      table(
        ["File", "Changes", "Rationale"],
        files.items.map(({ path, change }) => [
          path,
          change,
          edited.has(path) ? "Edited in this conversation" : "Not committed yet",
        ]),
      ),
      ...leftOut(files, "git status"),
    ),
    decisions: paragraphs(
      table(
        ["Decision", "Options Considered", "Rationale"],
        decisions.items.map((each) =>
          [`${each.topic}: ${each.decision}`, each.alternatives.join("; "), each.reasoning].map(brief),
        ),
      ),
      ...leftOut(decisions, "agent-decision list --in-force"),
    ),
    gotchas: bullets(
      linesOf(
        pitfalls,
        "agent-knowledge pitfall",
        ({ problem, solution }) => `${brief(problem)}: ${brief(solution)}`,
      ),
    ),
  };
}

function workLeft(given: NewHandoff, facts: Facts, ask: (question: string) => string): Bodies {
  const { conversation, claims, ready, failed, deferred } = facts;
  const own = (given.nextSteps ?? []).map(oneLine).filter(Boolean);
  const steps = [
    ...(own.length > 0 ? own : [ask("the first thing that the next agent should do")]),
    ...(conversation?.pending ?? [])
      .filter(({ text }) => !own.includes(oneLine(text)))
      .map(({ text }) => brief(text)),
    ...claims.items.map((task) => `Finish ${taskLine(task)}`),
    ...ready.items.map((task) => `Claim ${taskLine(task)}`),
  ];
  return {
    nextSteps: numbered([...new Set(steps)].filter(Boolean)),
    blockers: bullets(
      [
        ...(conversation?.openQuestions ?? []).map(brief),
        ...linesOf(failed, "agent-tasks status", (task) => `Failed ${taskLine(task)}`),
      ],
      "- [ ]",
    ),
    deferred: bullets(linesOf(deferred, "agent-tasks list", taskLine)),
  };
}
