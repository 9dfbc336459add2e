import { within } from "./calls.js";
import type { TranscriptDigest, TranscriptPlatform } from "./digest.js";
import {
  type Call,
  type Failure,
  type GuessKind,
  type Keyed,
  type Notes,
  noGuesses,
  noTokens,
  TOKEN_KINDS,
} from "./notes.js";
import { KEPT_FILES } from "./recorder.js";
import { clip, text } from "./values.js";

const LONGEST_LABEL = 300;

function names(targets: Keyed[], cwd: string): string {
  return clip(targets.map((target) => within(cwd, text(target.text))).join(", "), LONGEST_LABEL);
}

function label({ kind, tool, targets }: Call, cwd: string): string {
  const named = names(targets, cwd);
  return kind === "command" && named ? `\`${named}\`` : `${tool} ${named}`.trim();
}

function fix({ call, since, fixedBy }: Failure, cwd: string): string | null {
  if (!fixedBy) return null;
  if (call.kind !== "command") return `A later ${label(fixedBy, cwd)} worked`;
  if (call.targets[0]?.key !== fixedBy.targets[0]?.key) return `Ran ${label(fixedBy, cwd)} instead`;
  const edited = since.filter(({ kind }) => kind === "edit").flatMap(({ targets }) => targets);
  const ran = since.filter(({ kind }) => kind === "command").map((step) => label(step, cwd));
  const steps = [
    edited.length > 0 && `editing ${names(edited, cwd)}`,
    ran.length > 0 && `running ${ran.join(", ")}`,
  ].filter(Boolean);
  return steps.length > 0 ? `It worked after ${steps.join(" and ")}` : "It worked when run again";
}

/** Subagents add their edits, tool calls and usage; all else is the main conversation's. */
export function toDigest(
  platform: TranscriptPlatform,
  main: Notes,
  subagents: Notes[],
  halfWrittenLine: boolean,
): TranscriptDigest {
  const all = [main, ...subagents];
  const sum = (figure: (notes: Notes) => number): number =>
    all.reduce((total, notes) => total + figure(notes), 0);
  const tokens = noTokens();
  for (const kind of TOKEN_KINDS) tokens[kind] = sum((notes) => notes.tokens[kind]);
  const toolCalls = new Map<string, number>();
  for (const [tool, calls] of all.flatMap((notes) => Object.entries(notes.toolCalls)))
    toolCalls.set(tool, (toolCalls.get(tool) ?? 0) + calls);
  const guesses = noGuesses<string>();
  for (const kind of Object.keys(guesses) as GuessKind[])
    guesses[kind] = main.guesses[kind].map((guess) => guess.text);
  const files = new Set(all.flatMap((notes) => notes.files.map((file) => text(file.text))));

  return {
    platform,
    sessionId: main.sessionId || null,
    cwd: main.cwd || null,
    branch: text(main.branch) || null,
    model: main.model || null,
    title: text(main.title) || null,
    startedAt: Date.parse(main.startedAt) || null,
    endedAt: Date.parse(main.endedAt) || null,
    prompts: main.prompts.map((prompt) => text(prompt.text)),
    promptCount: main.promptCount,
    lastReply: text(main.lastReply.text),
    compactionSummary: text(main.compactionSummary),
    todos: main.todos.map(({ id: _id, ...todo }) => ({ ...todo, text: text(todo.text) })),
    filesModified: [...files].slice(0, KEPT_FILES),
    errors: main.failures.map((failure) => ({
      error: `${label(failure.call, main.cwd)} failed${failure.output ? `: ${text(failure.output)}` : ""}`,
      fixedBy: fix(failure, main.cwd),
    })),
    guesses,
    tokens,
    context: { ...main.context },
    toolCalls: Object.fromEntries(toolCalls),
    compactions: main.compactions,
    skipped: {
      unknownRecords: sum((notes) => notes.unknownRecords),
      unreadableLines: sum((notes) => notes.unreadableLines),
      halfWrittenLine,
    },
  };
}
