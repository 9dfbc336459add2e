import { summaryOf } from "../documents/summary.js";
import { oneLine } from "../input/text.js";
import { MINUTE } from "../input/time.js";
import { HEADINGS, type SectionName } from "./headings.js";
import type { Captured, Sources } from "./records.js";
import type { PendingWork } from "./types.js";

const PRIORITIES = ["high", "medium", "low"];

/** One line that says what the conversation was about. */
export function titleOf({ captured, said }: Sources): string {
  const { summary, finished, decisions, nextSteps, pitfalls } = said;
  const given = finished[0] ?? decisions[0]?.decision ?? nextSteps[0] ?? pitfalls[0]?.problem;
  return summaryOf(summary || captured?.title || captured?.prompts[0] || given || captured?.lastReply || "");
}

/** The same sources always give the same text, which makes it the base for merging a person's edits. */
export function renderConversation(id: string, sources: Sources): string {
  const { captured, said, day } = sources;
  const { guesses, todos = [], errors = [] } = captured ?? {};
  const finished = [
    ...said.finished,
    ...todos.filter(({ status }) => status === "completed").map(({ text }) => text),
  ];
  const decisions = said.decisions.map(({ decision, reasoning }) => `${decision} — ${reasoning}`);
  const sections: Record<SectionName, string[]> = {
    summary: quoted(said.summary || captured?.lastReply || ""),
    topics: bullets(captured?.prompts ?? []),
    decisions: bullets([...decisions, ...guessed(guesses?.decisions)]),
    finished: bullets(
      (finished.length > 0 ? finished : guessed(guesses?.finished)).map((text) => `[x] ${text}`),
    ),
    pending: bullets(
      pendingOf(sources, finished).map(({ text, priority }) => `[ ] ${text} (priority: ${priority})`),
    ),
    filesModified: [...new Set([...(captured?.filesModified ?? []), ...said.files])].map(
      (file) => `- \`${file.replace(/[\r\n]/g, " ")}\``,
    ),
    findings: bullets(guessed(guesses?.findings)),
    errors: bullets([
      ...said.pitfalls.map(({ problem, solution }) => `${problem} — fixed by: ${solution}`),
      ...errors.map(({ error, fixedBy }) =>
        fixedBy === null ? error : `${error} — fixed by: ${fixedBy} (guessed)`,
      ),
    ]),
    openQuestions: bullets(guessed(guesses?.questions)),
    earlier: quoted(captured?.compactionSummary ?? ""),
    counts: bullets(captured ? countsOf(captured) : []),
  };
  const filled = (Object.keys(HEADINGS) as SectionName[]).filter((name) => sections[name].length > 0);
  return [
    `# Conversation ${id} — ${day}`,
    ...(captured ? [originOf(captured)] : []),
    ...filled.map((name) => `## ${HEADINGS[name]}\n\n${sections[name].join("\n")}`),
  ].join("\n\n");
}

/** Guesses stand in only where neither the agent nor its to-do list says what is left. */
function pendingOf({ captured, said }: Sources, finished: readonly string[]): PendingWork[] {
  const todos = (captured?.todos ?? []).filter(
    ({ text, status }) => status !== "completed" && !said.nextSteps.includes(text),
  );
  const known: PendingWork[] = [
    ...said.nextSteps.map((text) => ({ text, priority: "high" as const })),
    ...todos.map(({ text, status, priority }) => ({
      text,
      priority: priority ?? (status === "in_progress" ? "high" : "medium"),
    })),
  ];
  if (known.length === 0)
    return guessed(captured?.guesses.pending).map((text) => ({ text, priority: "low" }));
  return known
    .filter(({ text }) => !finished.includes(text))
    .sort((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
}

function originOf({ platform, model, branch }: Captured): string {
  return oneLine([platform, model, branch && `branch ${branch}`].filter(Boolean).join(" · "));
}

function countsOf({ promptCount, tokens, toolCalls, compactions, startedAt, endedAt }: Captured): string[] {
  const { input, output, cacheRead, cacheWrite } = tokens;
  const tools = Object.entries(toolCalls).sort(([, a], [, b]) => b - a);
  return [
    `Prompts: ${promptCount}`,
    startedAt !== null && endedAt !== null && `Minutes: ${Math.round((endedAt - startedAt) / MINUTE)}`,
    `Tokens: ${input} in, ${output} out, ${cacheRead} read from the cache, ${cacheWrite} written to it`,
    tools.length > 0 && `Tool calls: ${tools.map(([name, count]) => `${name} ${count}`).join(", ")}`,
    compactions > 0 && `Compactions: ${compactions}`,
  ].filter((line) => line !== false);
}

function guessed(texts: readonly string[] = []): string[] {
  return texts.map((text) => `${text} (guessed)`);
}

function bullets(texts: readonly string[]): string[] {
  return [...new Set(texts.map(oneLine))].map((text) => `- ${text}`);
}

/** Quoted, so that a heading in it cannot start a section. */
function quoted(text: string): string[] {
  return text === "" ? [] : text.split(/\r\n?|\n/).map((line) => `> ${line}`.trimEnd());
}
