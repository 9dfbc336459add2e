import { commandCall, editCall, otherCall } from "./calls.js";
import { noGuesses } from "./notes.js";
import type { Recorder } from "./recorder.js";
import {
  count,
  type Fields,
  fields,
  fingerprint,
  isFields,
  objects,
  parts,
  pushBounded,
  text,
} from "./values.js";

const REMEMBERED_IDS = 256;
const REMEMBERED_TURNS = 200;
const NOT_TYPED = /^[/?]/;
const SNAPSHOT = /<state_snapshot>([\s\S]*?)<\/state_snapshot>/;
const FAILED_EXIT = /^Exit Code: -?[1-9]/m;

export function isGeminiCli(record: Fields): boolean {
  return "sessionId" in record && !("type" in record) && ("projectHash" in record || "startTime" in record);
}

/** Takes in a line of the change log, or the older whole document, and says whether its type is known. */
export function takeGeminiCli(record: Fields, recorder: Recorder): boolean {
  if ("$rewindTo" in record) rewind(text(record.$rewindTo), recorder);
  else if (isFields(record.$set)) takeMetadata(record.$set, recorder);
  else if ("id" in record) return takeMessage(record, recorder);
  else if ("sessionId" in record) takeMetadata(record, recorder);
  else return false;
  return true;
}

function takeMetadata(metadata: Fields, recorder: Recorder): void {
  const { gemini, endedAt } = recorder.notes;
  // A rewritten history repeats what earlier lines held, under old ids or new ones.
  const rewritten = gemini.seen.length > 0;
  for (const message of objects(metadata.messages)) {
    if (takeSnapshot(message, recorder)) continue;
    const said = fingerprint(parts(message.content).join("\n"));
    const known =
      gemini.seen.includes(fingerprint(text(message.id))) || gemini.turns.some((turn) => turn.text === said);
    if (!rewritten || !(known || text(message.timestamp) < endedAt)) takeMessage(message, recorder);
  }
  recorder.session(metadata.sessionId, undefined);
  recorder.title(metadata.summary);
  recorder.time(metadata.startTime);
  recorder.time(metadata.lastUpdated);
}

function takeSnapshot(message: Fields, recorder: Recorder): boolean {
  const summary = SNAPSHOT.exec(parts(message.content).join("\n"))?.[1];
  if (summary === undefined) return false;
  const { notes } = recorder;
  if (notes.gemini.snapshot !== fingerprint(summary)) notes.compactions += 1;
  notes.gemini.snapshot = fingerprint(summary);
  recorder.summary(summary);
  return true;
}

/** True only the first time. A message is written again whenever it changes. */
function isNew(id: string, { notes }: Recorder): boolean {
  const key = fingerprint(id);
  if (notes.gemini.seen.includes(key)) return false;
  pushBounded(notes.gemini.seen, key, REMEMBERED_IDS);
  return true;
}

function takeMessage(message: Fields, recorder: Recorder): boolean {
  recorder.time(message.timestamp);
  if (takeSnapshot(message, recorder)) return true;
  const id = text(message.id);
  const said = parts(message.content);
  const fresh = isNew(id, recorder);
  if (message.type === "user") takePrompt(fingerprint(id), said, recorder);
  else if (message.type === "gemini") takeResponse(id, message, recorder);
  else if (message.type !== "error") return message.type === "info" || message.type === "warning";
  else if (fresh) recorder.failed(otherCall("The model request"), said.join("\n"));
  return true;
}

function takePrompt(id: number, said: string[], recorder: Recorder): void {
  const { notes } = recorder;
  const earlier = notes.gemini.turns.find((turn) => turn.id === id);
  if (earlier && earlier !== notes.gemini.turns.at(-1)) return;
  if (earlier) forgetPromptsAfter(earlier.before, recorder);
  else if (said.length > 0) {
    const turn = { id, text: fingerprint(said.join("\n")), before: notes.promptCount };
    pushBounded(notes.gemini.turns, turn, REMEMBERED_TURNS);
  }
  recorder.prompt(said, NOT_TYPED);
}

function takeResponse(id: string, message: Fields, recorder: Recorder): void {
  const { input, output, cached, thoughts, tool } = fields(message.tokens);
  recorder.usage(id, {
    input: count(count(input) - count(cached)) + count(tool),
    output: count(output) + count(thoughts),
    cacheRead: count(cached),
    cacheWrite: 0,
  });
  recorder.notes.context.used = count(input) || recorder.notes.context.used;
  recorder.model(message.model);
  recorder.reply(parts(message.content).join(""));
  for (const [index, call] of objects(message.toolCalls).entries()) {
    const ended = call.status === "success" || call.status === "error" || call.status === "cancelled";
    if (ended && isNew(`${id} ${text(call.id) || index}`, recorder)) takeCall(call, recorder);
  }
}

function takeCall({ name: tool, args: input, status, result }: Fields, recorder: Recorder): void {
  const name = text(tool);
  const args = fields(input);
  recorder.toolUsed(name);
  if (status === "cancelled") return;
  const response = fields(fields(objects(result)[0]?.functionResponse).response);
  const output = text(response.error ?? response.output);
  const path = text(args.file_path);
  const call =
    name === "run_shell_command"
      ? commandCall(name, text(args.command))
      : name === "write_file" || name === "replace"
        ? editCall(name, [path], "")
        : otherCall(name, path);
  if (status === "error" || (call.kind === "command" && FAILED_EXIT.test(output)))
    recorder.failed(call, output);
  else if (name === "write_todos") recorder.todos(objects(args.todos), "description");
  else recorder.worked(call);
}

function forgetPromptsAfter(turns: number, { notes }: Recorder): void {
  notes.promptCount = turns;
  notes.prompts = notes.prompts.filter(({ turn }) => turn <= turns);
}

/** Takes back what was said. Tokens stay spent, and edited files stay listed, as they may still be changed. */
function rewind(id: string, recorder: Recorder): void {
  const { notes } = recorder;
  const { turns, seen } = notes.gemini;
  const key = fingerprint(id);
  const position = seen.indexOf(key);
  const dropped = position === -1 ? [key] : seen.splice(position);
  const found = turns.findIndex((turn) => dropped.includes(turn.id));
  const [first] = found === -1 && position !== -1 ? [] : turns.splice(Math.max(found, 0));
  if (first) forgetPromptsAfter(first.before, recorder);
  notes.lastReply = { text: "", weight: 0, turn: 0 };
  notes.freshReplies = [];
  notes.guesses = noGuesses();
}
