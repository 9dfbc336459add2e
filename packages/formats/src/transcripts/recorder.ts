import { noteFailure, noteSuccess } from "./calls.js";
import type { Todo } from "./digest.js";
import { GUESSED_REPLIES } from "./guesses.js";
import {
  type Call,
  type Kept,
  type NotedTodo,
  type Notes,
  noTokens,
  TOKEN_KINDS,
  type Tokens,
} from "./notes.js";
import { type Fields, pushBounded, takeOut, text } from "./values.js";

export const KEPT_FILES = 500;
const FIRST_PROMPTS = 3;
const KEPT_PROMPTS = 10;
const KEPT_TODOS = 50;
const KEPT_CALLS = 32;
const KEPT_RESPONSES = 32;
const KEPT_TOOLS = 200;
const LONGEST_NAME = 200;
const LONGEST_PATH = 4096;

const WEIGHT = { leadIn: 0, remark: 1, account: 2 };
const ACCOUNT_BYTES = 80;
const LEAD_IN = /^(?:\w+[.!,] )?(?:Now,? )?(?:[Ll]et me|[Ll]et's|I'll|I will|我来|让我|现在我)|[:：]$/;
const INJECTED =
  /<(system-reminder|hook_context|session_context|ide_opened_file|ide_selection|user-prompt-submit-hook|session-start-hook)>[\s\S]*?(?:<\/\1>|$)/g;

/** Writes what happens in a conversation into its notes, in the same way for every platform. */
export class Recorder {
  readonly notes: Notes;
  readonly #ignore: string | undefined;

  constructor(notes: Notes, ignore: string | undefined) {
    this.notes = notes;
    this.#ignore = ignore;
  }

  session(id: unknown, cwd: unknown, branch?: unknown): void {
    this.notes.sessionId = text(id).slice(0, LONGEST_NAME) || this.notes.sessionId;
    this.notes.cwd ||= text(cwd).slice(0, LONGEST_PATH);
    this.notes.branch = this.#keep(text(branch)) ?? this.notes.branch;
  }

  model(name: unknown): void {
    this.notes.model = text(name).slice(0, LONGEST_NAME) || this.notes.model;
  }

  /** Every platform writes ISO times in UTC, which sort as text. */
  time(value: unknown): void {
    const time = text(value);
    if (time.length > LONGEST_NAME || time[10] !== "T") return;
    if (time > this.notes.endedAt) this.notes.endedAt = time;
    if (!this.notes.startedAt || time < this.notes.startedAt) this.notes.startedAt = time;
  }

  /** A title that a person chose is never replaced by a generated one. */
  title(value: unknown, chosen = false): void {
    const title = this.#keep(text(value));
    if (!title || (this.notes.titleIsChosen && !chosen)) return;
    this.notes.title = title;
    this.notes.titleIsChosen = chosen;
  }

  prompt(parts: string[], notTyped?: RegExp): void {
    const typed = parts
      .map((part) => part.replace(INJECTED, "").trim())
      .filter((part) => this.#admits(part) && !notTyped?.test(part));
    if (typed.length === 0) return;
    const prompt = { turn: ++this.notes.promptCount, text: { raw: typed.join("\n") } };
    pushBounded(this.notes.prompts, prompt, KEPT_PROMPTS, FIRST_PROMPTS);
  }

  reply(words: string): void {
    const raw = words.trim();
    if (!this.#admits(raw)) return;
    const { notes } = this;
    const turn = notes.promptCount;
    pushBounded(notes.freshReplies, { raw, turn, reply: ++notes.replyCount }, GUESSED_REPLIES);
    const weight = weigh(raw);
    if (weight >= notes.lastReply.weight) notes.lastReply = { text: { raw }, weight, turn };
  }

  summary(words: string): void {
    this.notes.compactionSummary = this.#keep(words.replace(INJECTED, "")) ?? this.notes.compactionSummary;
  }

  /** Counts a response once, by its largest figures, however often it is written. */
  usage(id: string, tokens: Tokens): void {
    let counted = id ? this.notes.responses.findLast((response) => response.id === id) : undefined;
    if (!counted) {
      counted = { id: id.slice(0, LONGEST_NAME), tokens: noTokens() };
      if (id) pushBounded(this.notes.responses, counted, KEPT_RESPONSES);
    }
    for (const kind of TOKEN_KINDS) {
      const more = Math.max(0, tokens[kind] - counted.tokens[kind]);
      counted.tokens[kind] += more;
      this.notes.tokens[kind] += more;
    }
  }

  toolUsed(name: string): void {
    const { toolCalls, lastReply, promptCount } = this.notes;
    if (Object.hasOwn(toolCalls, name)) toolCalls[name] = (toolCalls[name] ?? 0) + 1;
    else if (name && name.length <= LONGEST_NAME && Object.keys(toolCalls).length < KEPT_TOOLS)
      toolCalls[name] = 1;
    // Work has gone on, so what was said before it gives way more easily.
    lastReply.weight = Math.min(
      lastReply.weight,
      lastReply.turn < promptCount ? WEIGHT.leadIn : WEIGHT.remark,
    );
  }

  open(id: string, call: Call): void {
    pushBounded(
      this.notes.openCalls,
      { id: id.slice(0, LONGEST_NAME), call: this.#screened(call) },
      KEPT_CALLS,
    );
  }

  close(id: string): Call | undefined {
    return takeOut(this.notes.openCalls, (open) => open.id === id)?.call;
  }

  worked(call: Call): void {
    const { files, failures } = this.notes;
    noteSuccess(failures, this.#screened(call));
    if (call.kind !== "edit") return;
    for (const target of call.targets)
      if (!files.some(({ key }) => key === target.key)) pushBounded(files, target, KEPT_FILES);
  }

  failed(call: Call, output: string): void {
    const said = output.replace(INJECTED, "");
    noteFailure(this.notes.failures, this.#screened(call), this.#admits(said) ? said : "");
  }

  /** Replaces the whole list. `field` is where the platform puts an item's text. */
  todos(items: Fields[], field: string): void {
    this.notes.todos = [];
    for (const item of items) this.addTodo("", this.#keep(text(item[field])), item);
  }

  addTodo(id: string, words: Kept | undefined, { status, priority }: Fields = {}): void {
    const { todos } = this.notes;
    if (!words || status === "cancelled") return;
    const todo: NotedTodo = { id: id.slice(0, LONGEST_NAME), text: words, status: todoStatus(status) };
    if (priority === "high" || priority === "medium" || priority === "low") todo.priority = priority;
    if (todos.push(todo) > KEPT_TODOS && !takeOut(todos, (each) => each.status === "completed")) todos.pop();
  }

  updateTodo(id: string, { status, subject }: Fields): void {
    if (status === "deleted") takeOut(this.notes.todos, (todo) => todo.id === id);
    const todo = this.notes.todos.find((each) => each.id === id);
    if (!todo) return;
    if (status) todo.status = todoStatus(status);
    todo.text = this.#keep(text(subject)) ?? todo.text;
  }

  /** The call, without its targets if they quote the ignored text. */
  #screened(call: Call): Call {
    const quotes = call.targets.some(({ text }) => typeof text !== "string" && !this.#admits(text.raw));
    return quotes ? { ...call, targets: [] } : call;
  }

  #admits(raw: string): boolean {
    return raw !== "" && !(this.#ignore && raw.includes(this.#ignore));
  }

  #keep(raw: string): Kept | undefined {
    return this.#admits(raw) ? { raw } : undefined;
  }
}

function weigh(reply: string): number {
  if (reply.length > 4 * ACCOUNT_BYTES) return WEIGHT.account;
  if (LEAD_IN.test(reply)) return WEIGHT.leadIn;
  return Buffer.byteLength(reply) < ACCOUNT_BYTES ? WEIGHT.remark : WEIGHT.account;
}

function todoStatus(status: unknown): Todo["status"] {
  return status === "completed" || status === "in_progress" ? status : "pending";
}
