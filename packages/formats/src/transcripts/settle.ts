import { settleGuesses } from "./guesses.js";
import type { Call, Kept, Notes } from "./notes.js";
import { clip } from "./values.js";

const LIMITS = {
  name: 200,
  path: 1000,
  prompt: 600,
  reply: 2000,
  summary: 6000,
  todo: 300,
  command: 160,
  error: 240,
};

const WRAPPING =
  /^(?:Exit code:? \d+$|Wall time|Chunk ID|Process (?:exited|Group)|Original token|Command: |Directory: |Signal: |Background PIDs|Error: \(none\)|> |[\d ]*│)/i;
const LABELLED = /(?:error|exception|fatal)(?: \w+|\[\w+\])?: /i;
const TELLING =
  /\b(?:\w*errors?|fail(?:ed|ure)?|fatal|exception|panic|not found|no such|cannot|denied)\b|[×✖]|错误|失败/i;

/** The line of a failed call's output that best says what went wrong. */
function tellingLine(output: string): string {
  const lines = output
    // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colour codes
    .replace(/\u001b\[[\d;]*m|<\/?tool_use_error>|^Output: ?/gm, "")
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line && !WRAPPING.test(line));
  return (
    lines.find((line) => LABELLED.test(line)) ?? lines.find((line) => TELLING.test(line)) ?? lines[0] ?? ""
  );
}

/** Cleans, then shortens, every text that a read has left raw. */
export function settle(notes: Notes, redact: (text: string) => string): void {
  const cleaned = new Map<string, string>();
  const clean = (raw: string): string => {
    const result = cleaned.get(raw) ?? redact(raw);
    cleaned.set(raw, result);
    return result;
  };
  const finish = (kept: Kept, limit: number, excerpt = (whole: string): string => whole): string =>
    typeof kept === "string" ? kept : clip(excerpt(clean(kept.raw)), limit);
  const finishCall = ({ kind, targets }: Call): void => {
    for (const target of targets)
      target.text =
        kind === "edit"
          ? finish(target.text, LIMITS.path)
          : finish(target.text, kind === "todo" ? LIMITS.todo : LIMITS.command, (whole) =>
              whole.replace(/\s+/g, " "),
            );
  };

  notes.branch = finish(notes.branch, LIMITS.name);
  notes.title = finish(notes.title, LIMITS.name);
  notes.lastReply.text = finish(notes.lastReply.text, LIMITS.reply);
  notes.compactionSummary = finish(notes.compactionSummary, LIMITS.summary);
  for (const prompt of notes.prompts) prompt.text = finish(prompt.text, LIMITS.prompt);
  for (const todo of notes.todos) todo.text = finish(todo.text, LIMITS.todo);
  for (const file of notes.files) file.text = finish(file.text, LIMITS.path);
  for (const { call } of notes.openCalls) finishCall(call);
  for (const failure of notes.failures) {
    failure.output = finish(failure.output, LIMITS.error, tellingLine);
    for (const call of [failure.call, ...failure.since, failure.fixedBy]) if (call) finishCall(call);
  }
  settleGuesses(notes, clean);
}
